// How the cart reads a Table. sim/tetris/plug-in/table-transform.mjs works both out while compiling.

/**
 * The address of the rows, each laid out as the unmanaged class `Layout` of the same file. A text
 * is its address, a list the address of its length and its entries, and `name` the enum member's.
 */
// eslint-disable-next-line @typescript-eslint/no-unused-vars
declare function rowsOf<Layout>(table: object): usize;

/** A constant: the sum of an expression of `row` and `index` over the rows. */
declare function sumOver<Row>(table: { rows: Row[] }, term: (row: Row, index: i32) => i32): i32;
