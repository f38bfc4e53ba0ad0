// A cart. Try it with "rdc-tetris play --cart" and this folder: the page reloads when you save.
// The chip has whole numbers only, so write i32 where you would write number.
import { Buttons, Colour, digits, fill, Input, Report, text } from "rdc-tetris/console";

const SIZE = 12;
const TOP = 74;

let x = 58;
let drawnX = x;
let moves = 0;

/** Runs once a millisecond, with a bit for each input that is down. */
export function step(inputs: i32): i32 {
  Buttons.read(inputs);
  if (Buttons.pressed & (Input.Button6 | Input.Left)) x = max(x - 6, 4);
  else if (Buttons.pressed & (Input.Button7 | Input.Right)) x = min(x + 6, 112);
  else return 0;
  moves++;
  return Report.Redraw;
}

/** Runs once at power-up, and again after `step` reports Redraw. The screen keeps what it shows. */
export function draw(): void {
  text(8, 8, "Hello!", Colour.Yellow);
  text(8, 136, "Moves");
  // A template would do too, but each one takes memory that is never given back.
  text(64, 136, digits(moves, 7));
  fill(drawnX, TOP, SIZE, SIZE, Colour.Background);
  fill(x, TOP, SIZE, SIZE, Colour.Cyan);
  drawnX = x;
}
