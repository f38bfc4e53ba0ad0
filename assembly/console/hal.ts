// Everything the cart imports. Coordinates are pixels of the 128x160 screen; colours, patterns
// and fonts are those of contract.ts.

/** Paints a rectangle, which is never empty and lies on the screen. */
export declare function fill(x: i32, y: i32, width: i32, height: i32, colour: i32): void;

/**
 * Paints the 5x5 block of the 7x7 cell whose corner is (x, y); a pattern's gaps are Colour.Empty.
 * The cell's rim is the background, which never changes, so it is not painted again.
 */
export declare function cell(x: i32, y: i32, colour: i32, pattern: i32): void;

/** Paints one whole character cell. A code that the font lacks is a space. */
export declare function glyph(x: i32, y: i32, font: i32, code: i32, ink: i32, paper: i32): void;

/** Paints a line around the outermost pixels that the panel shows. */
export declare function border(colour: i32): void;
