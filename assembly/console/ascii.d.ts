/** The address of a literal, stored as ASCII with a 0 after it. See compiler/asc/ascii-transform.mjs. */
declare function ascii(literal: string): u16;
