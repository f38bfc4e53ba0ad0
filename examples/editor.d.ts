// Types for an editor. AssemblyScript declares Number as an alias, which cannot gain `toFixed`.
// An editor reads this file first, so these take its place.
/* eslint-disable @typescript-eslint/no-empty-object-type */
interface Number extends _Float {}
declare const Number: typeof F64;

/** The compiler has this, but no type for it. */
declare function __new(bytes: usize, id: u32): usize;
