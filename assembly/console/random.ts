// Whole random numbers. The same seed gives the same numbers on every host, which replays rely on.

/** The counter at an address, through a mixing function: every seed is a good one, 0 included. */
export function nextRandom(counter: usize): u32 {
  let bits = load<u32>(counter) + 0x9e3779b9;
  store<u32>(counter, bits);
  bits = (bits ^ (bits >> 16)) * 0x85ebca6b;
  bits = (bits ^ (bits >> 13)) * 0xc2b2ae35;
  return bits ^ (bits >> 16);
}

function counter(): usize {
  return memory.data(4, 4);
}

/** Call it with `start`'s seed. */
export function seedRandom(seed: i32): void {
  store<i32>(counter(), seed);
}

/** From 0 up to, but not including, the limit. */
export function randomBelow(limit: i32): i32 {
  return nextRandom(counter()) % <u32>limit;
}

/** Both ends included. */
export function randomBetween(lowest: i32, highest: i32): i32 {
  return lowest + randomBelow(highest - lowest + 1);
}
