import { Colour, Font, SCREEN_HEIGHT, SCREEN_WIDTH } from "./contract";
import { fill, glyph } from "./hal";

const LONGEST_NUMBER = 16;

export function clear(colour: i32 = Colour.Background): void {
  fill(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, colour);
}

/** The outline of a rectangle, one pixel thick. */
export function box(x: i32, y: i32, width: i32, height: i32, colour: i32): void {
  fill(x, y, width, 1, colour);
  fill(x, y + height - 1, width, 1, colour);
  fill(x, y, 1, height, colour);
  fill(x + width - 1, y, 1, height, colour);
}

/** Paints one line, and gives the x after it. The small font shows small letters as capitals. */
export function text(
  x: i32,
  y: i32,
  line: string,
  ink: i32 = Colour.White,
  paper: i32 = Colour.Background,
  font: Font = Font.Large,
): i32 {
  for (let index = 0; index < line.length; index++) {
    let code = line.charCodeAt(index);
    if (font == Font.Small && <u32>(code - /* a */ 0x61) < 26) code -= 0x20;
    glyph(x, y, font, code, ink, paper);
    x += font == Font.Large ? 8 : 4;
  }
  return x;
}

/**
 * A number's digits, with spaces in front up to `width`. Unlike `toString` or a template it takes
 * nothing from the heap: there is one such string, and the next call writes over it.
 */
export function digits(value: i32, width: i32 = 0): string {
  // It grows to the left, and then gets a string's header: its class, and its size.
  const end = memory.data(8 + 2 * LONGEST_NUMBER, 4) + 8 + 2 * LONGEST_NUMBER;
  let start = end;
  let rest = <u32>abs(value);
  do store<u16>((start -= 2), /* 0 */ 0x30 + (rest % 10));
  while ((rest /= 10));
  if (value < 0) store<u16>((start -= 2), /* - */ 0x2d);
  while (<i32>(end - start) < 2 * min(width, LONGEST_NUMBER)) store<u16>((start -= 2), 0x20);
  store<u32>(start - 8, idof<string>());
  store<u32>(start - 4, end - start);
  return changetype<string>(start);
}
