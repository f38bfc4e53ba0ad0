// A status screen that is painted afresh fifty times a second, which neither panel can keep up with.
import { clear, Colour, Report, text } from "rdc-tetris/console";

let ms = 0;

export function step(): i32 {
  return ++ms % 20 == 0 ? Report.Redraw : 0;
}

export function draw(): void {
  clear();
  for (let line = 0; line < 5; line++) text(8, 16 + 20 * line, `Line ${line}: ${ms}`, Colour.White);
}
