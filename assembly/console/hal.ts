// The imports that draw. Coordinates are pixels of the 128x160 screen, and what lies off it is
// left out. A colour that the palette lacks stops the cart.

/** Paints a rectangle. */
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

/**
 * Paints a one-bit picture. Each row takes whole bytes, and a byte's highest bit is its leftmost
 * pixel, so binary literals look like what they paint.
 */
export declare function bitmap(
  x: i32,
  y: i32,
  width: i32,
  height: i32,
  bits: usize,
  ink: i32,
  paper: i32,
): void;

/** Paints one of the cart's sprites, for `Sprite.draw`. A number that it lacks paints nothing. */
export declare function sprite(x: i32, y: i32, number: i32, flip: i32): void;
