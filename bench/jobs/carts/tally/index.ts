// Maps: counts how often each of 24 message ids comes.
const counts = new Map<i32, i32>();
let seed = 1;
let result = 0;

export function step(): i32 {
  for (let i = 0; i < 100; i++) {
    seed = (seed * 75 + 74) & 0xffff;
    const id = 0x200 + ((seed >> 4) % 24) * 16;
    const count = counts.has(id) ? counts.get(id) + 1 : 1;
    counts.set(id, count);
    result += count;
  }
  return 0;
}

export function draw(): void {}

export function score(): i32 {
  return result;
}
