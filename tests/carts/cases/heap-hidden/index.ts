import { send } from "rdc-tetris/console";
export { transmit } from "rdc-tetris/console";

// Never more than one entry, and nothing is made after the start.
const shots = new Map<i32, i32>();

let ms = 0;

export function step(): i32 {
  ms++;
  if (ms % 20 == 0) shots.set(ms, 1);
  if (ms % 20 == 10) shots.delete(ms - 10);
  if (ms == 20000) send("alive");
  return 0;
}

export function draw(): void {}
