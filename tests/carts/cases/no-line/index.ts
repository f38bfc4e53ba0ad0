const WIDTH = 13;
const TILE = 8;
assert(WIDTH * TILE == 128);

export function step(): i32 {
  return 0;
}

export function draw(): void {}
