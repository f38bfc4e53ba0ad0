import { send } from "rdc-tetris/console";
export { transmit } from "rdc-tetris/console";

const SIDE = 10;
const open = new StaticArray<u8>(SIDE * SIDE);
function reveal(x: i32, y: i32): i32 {
  if (x < 0 || y < 0 || x >= SIDE || y >= SIDE || open[y * SIDE + x]) return 0;
  open[y * SIDE + x] = 1;
  return 1 + reveal(x + 1, y) + reveal(x - 1, y) + reveal(x, y + 1) + reveal(x, y - 1);
}
let ms = 0;

export function step(): i32 {
  if (++ms == 1) send(reveal(0, 0).toString());
  return 0;
}

export function draw(): void {}
