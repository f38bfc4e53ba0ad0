import { Colour, Font, Report, SCREEN_HEIGHT, SCREEN_WIDTH } from "./contract";
import { fill, glyph } from "./hal";
import { Hooks } from "./hooks";

class Wanted {
  @lazy static report: i32 = 0;
}

function takeRedraw(): i32 {
  const report = Wanted.report;
  Wanted.report = 0;
  return report;
}

/** Asks the console to call `draw` when it has time. */
// @inline
export function redraw(): void {
  if (Hooks.never) takeRedraw();
  Wanted.report = Report.Redraw;
}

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
