// A robot's remote. Fifty times a second it sends a line "x1,y1,x2,y2,inputs", and it shows the
// sticks and what the robot sends back.
//
// If this program traps or hangs, the console sends the stop message of cart.json. The robot must
// still stop by itself when no line comes, as an empty battery or a lost link sends nothing.
import { box, Buttons, Colour, digits, every, fill, Font, PIN_MASK } from "rdc-tetris/console";
import { redraw, send, STICK_RANGE, text } from "rdc-tetris/console";
// The lower half of the screen: "./terminal" shows the robot's text, and "./tuner" has stored gains,
// frames with a CRC and a plot. "rdc-tetris new DIR --from tuner" makes a copy with the tuner.
import { drawPanel, hear, stepPanel } from "./terminal";

const SEND_MS = 20;
/** A stick that is held or stuck at power-up must not drive the robot off. */
const REST_MS = 50;
const PAD = 53;
const DOT = 5;

const axes: StaticArray<i32> = [0, 0, 0, 0];
/** Where each stick's dot was last painted. */
const dots: StaticArray<i32> = [0, 0, 0, 0];
let restMs = 0;
let isArmed = false;
let hasMoved = true;

export function sticks(x1: i32, y1: i32, x2: i32, y2: i32): void {
  axes[0] = x1;
  axes[1] = y1;
  axes[2] = x2;
  axes[3] = y2;
  hasMoved = true;
}

export function receive(byte: i32): void {
  hear(byte);
}

/** While this is true, a save does not erase flash, which would hold the sending up for 40 ms. */
export function isSteering(): bool {
  return (axes[0] | axes[1] | axes[2] | axes[3]) != 0;
}

export function step(): void {
  restMs = isSteering() ? 0 : restMs + 1;
  if (restMs == REST_MS) isArmed = hasMoved = true;
  const hasPanelChanged = stepPanel();
  if (!every(SEND_MS)) return;

  for (let axis = 0; axis < 4; axis++) {
    send(digits(isArmed ? axes[axis] : 0));
    send(",");
  }
  send(digits(isArmed ? Buttons.held & PIN_MASK : 0));
  send("\n");
  if (hasMoved || hasPanelChanged) redraw();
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

export function draw(): void {
  if (hasMoved) {
    if (isArmed) text(8, 4, "   Sending    ", Colour.Green);
    else text(8, 4, "Let sticks go ", Colour.Orange);
    drawStick(0, 6, 24);
    drawStick(2, 69, 24);
    hasMoved = false;
  }
  drawPanel();
}
