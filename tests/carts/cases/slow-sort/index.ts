import { send } from "rdc-tetris/console";
export { transmit } from "rdc-tetris/console";

const depths = new Array<i32>(600);

let ms = 0;

export function step(): i32 {
  ms++;
  if (ms > 1) return 0;
  for (let i = 0; i < 600; i++) depths[i] = 600 - i;
  depths.sort();
  send(depths[0].toString());
  return 0;
}

export function draw(): void {}
