// Attacks, and the rows of garbage that they leave waiting. These rules hold for both sides.
import { COLUMNS } from "../contract";

const MAX_WAITING_ROWS = 32;
const MAX_RISING_ROWS = 8;
const PERFECT_CLEAR_ROWS = 10;

@unmanaged
export class Garbage {
  /** A bit for each waiting row, the oldest lowest. It is set for the last row of an attack. */
  ends: u32;
  /** Gives the oldest attack's hole, and moves on when that attack is used up. */
  random: u32;
}

/** Waits to rise on the player's board. */
export const incoming = changetype<Garbage>(memory.data(offsetof<Garbage>(), 4));
/** Waits to rise on the opponent's board, or in Link to be acknowledged. */
export const outgoing = changetype<Garbage>(memory.data(offsetof<Garbage>(), 4));

export function emptyGarbage(seed: i32): void {
  incoming.ends = outgoing.ends = 0;
  incoming.random = outgoing.random = seed;
}

export function roomIn(garbage: Garbage): i32 {
  return clz(garbage.ends);
}

export function waitingRows(garbage: Garbage): i32 {
  return MAX_WAITING_ROWS - roomIn(garbage);
}

/** At a lock with no clear. */
export function risingRows(garbage: Garbage): i32 {
  return min(waitingRows(garbage), MAX_RISING_ROWS);
}

export function oldestAttack(garbage: Garbage): i32 {
  return garbage.ends ? ctz(garbage.ends) + 1 : 0;
}

/** What a clear sends. `combo` is 1 for the first clear in a row. */
export function attackOf(rows: i32, spin: bool, backToBack: bool, combo: i32, perfect: bool): i32 {
  const plain = rows == 4 ? 4 : rows - 1;
  const base = perfect ? PERFECT_CLEAR_ROWS : spin ? 2 * rows : plain;
  return base + i32(backToBack) + ((combo - 1) >> 1);
}

/** Rows for which there is no room are dropped. */
export function addAttack(garbage: Garbage, rows: i32): void {
  if (rows) garbage.ends |= 1 << (min(waitingRows(garbage) + rows, MAX_WAITING_ROWS) - 1);
}

/** Takes the oldest row away, and gives the column of its hole. */
export function takeRow(garbage: Garbage): i32 {
  const next = garbage.random * 1664525 + 1013904223;
  if (garbage.ends & 1) garbage.random = next;
  garbage.ends >>= 1;
  return (next >> 16) % COLUMNS;
}

/** Takes up to `rows` away, and gives how many of those are left over. */
export function cancel(garbage: Garbage, rows: i32): i32 {
  let left = rows;
  for (; left && garbage.ends; left--) takeRow(garbage);
  return left;
}
