// The lower half of the screen shows the last lines of text that the robot sent.
import { box, Colour, Font, glyph } from "rdc-tetris/console";

const COLUMNS = 28;
const ROWS = 8;
const TOP = 97;

const heard = new StaticArray<u8>(COLUMNS * ROWS);
let column = 0;
let hasHeard = true;

export function hear(byte: i32): void {
  if (byte == /* \r */ 13) return;
  if (column == COLUMNS) {
    heard.copyWithin(0, COLUMNS);
    heard.fill(0, COLUMNS * (ROWS - 1));
    column = 0;
  }
  if (byte == /* \n */ 10) column = COLUMNS;
  else heard[COLUMNS * (ROWS - 1) + column++] = u8(byte);
  hasHeard = true;
}

/** True if there is something new to paint. */
export function stepPanel(): bool {
  return hasHeard;
}

export function drawPanel(): void {
  if (!hasHeard) return;
  hasHeard = false;
  box(6, TOP - 3, COLUMNS * 4 + 4, ROWS * 7 + 5, Colour.Frame);
  for (let index = 0; index < heard.length; index++) {
    const code = i32(heard[index]);
    const capital = code >= /* a */ 0x61 ? code - 0x20 : code;
    const y = TOP + (index / COLUMNS) * 7;
    glyph(8 + (index % COLUMNS) * 4, y, Font.Small, capital, Colour.White, Colour.Background);
  }
}
