// The first cart of the guide in release 1.0.0.
import { Buttons, Colour, digits, Input, Report, send, text } from "rdc-tetris/console";
export { transmit } from "rdc-tetris/console";

const stored = memory.data(4, 4);
let count = 0;

export function step(inputs: i32): i32 {
  Buttons.read(inputs);
  if (!(Buttons.pressed & Input.Button7)) return 0;
  send(digits(++count));
  send("\n");
  return Report.Redraw | Report.Save;
}

export function draw(): void {
  text(8, 72, digits(count, 8), Colour.Orange);
}

export function block(): usize {
  return stored;
}

export function blockBytes(): i32 {
  return 4;
}

export function start(): i32 {
  count = load<i32>(stored);
  return 0;
}

export function save(): void {
  store<i32>(stored, count);
}
