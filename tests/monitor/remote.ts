// A remote with sticks, received bytes, a save and a stop message, and a button for each mishap.
import { Input } from "../../assembly/console/contract.ts";

export const Press = {
  Trap: Input.Button1,
  Hang: Input.Button2,
  Flood: Input.Button3,
  Save: Input.Button4,
};

export const REMOTE = `
import { Colour, fill, Report, send } from "rdc-tetris/console";
export { transmit } from "rdc-tetris/console";

const BLOCK = memory.data(8);
export function block(): usize { return BLOCK; }
export function blockBytes(): i32 { return 8; }
export function score(): i32 { return load<i32>(BLOCK) * 1000000 + heard * 1000 + speed; }

const gears: StaticArray<i32> = [1, 2, 3];
let speed = 0;
let heard = 0;
let clock = 0;
let before = 0;

export function start(seed: i32, held: i32): i32 {
  console.log("saves: " + load<i32>(BLOCK).toString());
  return 0;
}
export function sticks(x1: i32, y1: i32, x2: i32, y2: i32): void { speed = y1; }
export function receive(byte: i32): void { heard += byte; }

export function step(inputs: i32): i32 {
  const pressed = inputs & ~before;
  before = inputs;
  if (++clock == 250) console.log("a quarter, é$*");
  if (clock % 20 == 0) send("go\\n");
  if (pressed & ${Press.Trap}) speed = gears[clock]; // trap
  if (pressed & ${Press.Hang}) while (clock > 0) clock |= 1; // hang
  if (pressed & ${Press.Flood}) for (let line = 0; line < 200; line++) console.log("a flood of text");
  if (pressed & ${Press.Save}) {
    store<i32>(BLOCK, load<i32>(BLOCK) + 1);
    return Report.Save;
  }
  return clock % 20 ? 0 : Report.Redraw;
}

export function draw(): void {
  fill(8, 8, 100, 10, Colour.Background);
  fill(8, 8, speed, 10, Colour.Green);
  fill(8, 30, heard % 100, 10, Colour.Orange);
}`;

export const STOP_MESSAGE = JSON.stringify({ stopMessage: "stop\n" });
