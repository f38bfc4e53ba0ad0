// A cart. Try it with "rdc-tetris play --cart" and this folder: the page reloads when you save.
import { Buttons, Colour, fill, Flip, Input, loadSprite, redraw } from "rdc-tetris/console";
import { stored, text } from "rdc-tetris/console";

/** Change robot.png in any paint program. */
const ROBOT = loadSprite("robot.png");
const TOP = 72;

/** These fields are kept when the power is off. */
@stored
class Saved {
  static allMoves: i32 = 0;
}

let x = 58;
let drawnX = x;
let flip = Flip.None;
let moves = 0;

/** Runs once a millisecond. */
export function step(): void {
  if (Buttons.pressed & (Input.Button6 | Input.Left)) move(-6);
  else if (Buttons.pressed & (Input.Button7 | Input.Right)) move(6);
}

function move(by: i32): void {
  x = min(max(x + by, 4), 124 - ROBOT.width);
  flip = by < 0 ? Flip.Horizontal : Flip.None;
  moves++;
  Saved.allMoves++;
  redraw();
}

/** Runs once at power-up, and again after `redraw`. The screen keeps what it shows. */
export function draw(): void {
  text(8, 8, "Hello!", Colour.Yellow);
  text(8, 120, `Moves ${moves}`);
  text(8, 136, `In all ${Saved.allMoves}`, Colour.Dim);
  fill(drawnX, TOP, ROBOT.width, ROBOT.height, Colour.Background);
  ROBOT.draw(x, TOP, flip);
  drawnX = x;
}
