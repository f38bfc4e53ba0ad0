// A robot's remote. Fifty times a second it sends a line "x1,y1,x2,y2,inputs", and it shows the
// sticks and the last lines that the robot sent back.
//
// If this program traps or hangs, the console sends the stop message of cart.json. The robot must
// still stop by itself when no line comes, as an empty battery or a lost link sends nothing.
import { box, Buttons, Colour, digits, fill, Font, glyph, PIN_MASK } from "rdc-tetris/console";
import { Report, send, STICK_RANGE, text } from "rdc-tetris/console";

export { transmit } from "rdc-tetris/console";

const SEND_MS = 20;
/** A stick that is held or stuck at power-up must not drive the robot off. */
const REST_MS = 50;
const PAD = 53;
const DOT = 5;
const COLUMNS = 28;
const ROWS = 8;

const axes: StaticArray<i32> = [0, 0, 0, 0];
/** Where each stick's dot was last painted. */
const dots: StaticArray<i32> = [0, 0, 0, 0];
const heard = new StaticArray<u8>(COLUMNS * ROWS);
let column = 0;
let clock = 0;
let restMs = 0;
let isArmed = false;
let hasMoved = true;
let hasHeard = true;

export function sticks(x1: i32, y1: i32, x2: i32, y2: i32): void {
  axes[0] = x1;
  axes[1] = y1;
  axes[2] = x2;
  axes[3] = y2;
  hasMoved = true;
}

export function receive(byte: i32): void {
  if (byte == /* \r */ 13) return;
  if (column == COLUMNS) {
    heard.copyWithin(0, COLUMNS);
    heard.fill(0, COLUMNS * (ROWS - 1));
    column = 0;
  }
  if (byte == /* \n */ 10) column = COLUMNS;
  else heard[COLUMNS * (ROWS - 1) + column++] = <u8>byte;
  hasHeard = true;
}

export function step(inputs: i32): i32 {
  Buttons.read(inputs);
  restMs = axes[0] | axes[1] | axes[2] | axes[3] ? 0 : restMs + 1;
  if (restMs == REST_MS) isArmed = hasMoved = true;
  if (++clock % SEND_MS) return 0;

  for (let axis = 0; axis < 4; axis++) {
    send(digits(isArmed ? axes[axis] : 0));
    send(",");
  }
  send(digits(isArmed ? Buttons.held & PIN_MASK : 0));
  send("\n");
  return hasMoved || hasHeard ? Report.Redraw : 0;
}

function drawStick(axis: i32, left: i32, top: i32): void {
  const reach = (PAD - DOT) / 2 - 1;
  if (dots[axis]) fill(dots[axis], dots[axis + 1], DOT, DOT, Colour.Background);
  else box(left, top, PAD, PAD, Colour.Frame);
  dots[axis] = left + 1 + reach + (axes[axis] * reach) / STICK_RANGE;
  dots[axis + 1] = top + 1 + reach - (axes[axis + 1] * reach) / STICK_RANGE;
  fill(dots[axis], dots[axis + 1], DOT, DOT, isArmed ? Colour.Green : Colour.Orange);
  for (let index = 0; index < 2; index++) {
    const value = digits(axes[axis + index], 5);
    text(left + 24 * index, top + PAD + 3, value, Colour.Dim, Colour.Background, Font.Small);
  }
}

function drawHeard(top: i32): void {
  box(6, top - 3, COLUMNS * 4 + 4, ROWS * 7 + 5, Colour.Frame);
  for (let index = 0; index < heard.length; index++) {
    const code = <i32>heard[index];
    const capital = code >= /* a */ 0x61 ? code - 0x20 : code;
    const y = top + (index / COLUMNS) * 7;
    glyph(8 + (index % COLUMNS) * 4, y, Font.Small, capital, Colour.White, Colour.Background);
  }
}

export function draw(): void {
  if (hasMoved) {
    text(
      8,
      4,
      isArmed ? "   Sending    " : "Let sticks go ",
      isArmed ? Colour.Green : Colour.Orange,
    );
    drawStick(0, 6, 24);
    drawStick(2, 69, 24);
  }
  if (hasHeard) drawHeard(97);
  hasMoved = hasHeard = false;
}
