import { Space } from "rdc-tetris/console/runtime/space";
import { begin } from "./graphs";
export { score, step } from "./graphs";

/** An odd seed collects at every allocation. */
export function start(seed: i32): i32 {
  Space.collectsAlways = (seed & 1) == 1;
  begin(seed);
  return 0;
}

export function draw(): void {}
