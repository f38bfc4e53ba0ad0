// The list that an image of several carts shows at power-up. firmware/pieces/launcher.c runs it:
// that gives it the names, and at GameOver starts the cart whose number is the score.
import { Buttons, Colour, Font, glyph, Input, Report, text } from "rdc-tetris/console";

const MARKER_LEFT = 4;
const NAME_LEFT = 12;
const TOP = 8;
const ROW_HEIGHT = 16;
const LETTER_WIDTH = 8;

let count = 0;
let chosen = 0;
let x = NAME_LEFT;

text(12, 148, "2 UP   3 DOWN   5 START", Colour.Dim, Colour.Background, Font.Small);

/** Each name ends in a line feed. */
export function receive(code: i32): void {
  if (code == /* \n */ 10) {
    count++;
    x = NAME_LEFT;
    return;
  }
  glyph(x, TOP + count * ROW_HEIGHT, Font.Large, code, Colour.White, Colour.Background);
  x += LETTER_WIDTH;
}

export function step(inputs: i32): i32 {
  Buttons.read(inputs);
  if (Buttons.pressed & Input.Button2) chosen = (chosen + count - 1) % count;
  if (Buttons.pressed & Input.Button3) chosen = (chosen + 1) % count;
  // On the release, or the cart would take the press for its own.
  if (Buttons.released & Input.Button5) return Report.GameOver;
  return Buttons.pressed ? Report.Redraw : 0;
}

export function draw(): void {
  for (let row = 0; row < count; row++) {
    const ink = row == chosen ? Colour.Yellow : Colour.Background;
    glyph(MARKER_LEFT, TOP + row * ROW_HEIGHT, Font.Large, /* > */ 0x3e, ink, Colour.Background);
  }
}

export function score(): i32 {
  return chosen;
}
