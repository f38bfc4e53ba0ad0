import { send } from "rdc-tetris/console";
export { transmit } from "rdc-tetris/console";

interface Scored {
  worth(): i32;
}
class Coin {
  worth(): i32 {
    return 25;
  }
}
class Gold extends Coin implements Scored {}
const loot: Scored[] = [new Gold()];

let ms = 0;

export function step(): i32 {
  ms++;
  if (ms == 1) send(loot[0].worth().toString());
  return 0;
}

export function draw(): void {}
