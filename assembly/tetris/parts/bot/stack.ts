// A board as one mask for each row, from the top, with bit 0 for the left column. It holds the other
// side's board in a match, and otherwise a copy of the player's for the bot to think about.
import { Shorts } from "rdc-tetris/console";
import { COLUMNS, ROWS } from "../../contract";
import { MAX_HIDDEN_ROWS } from "../../core/board";

export const STACK_ROWS = MAX_HIDDEN_ROWS + ROWS;
export const FULL_ROW = (1 << COLUMNS) - 1;
const STACK_BYTES = STACK_ROWS * 2;

const STACK = memory.data(STACK_BYTES, 4);
export const stack = changetype<Shorts>(STACK);

/** The stack with a piece dropped on it. Under it lie the floor and three rows for the piece's box. */
const TRIAL = memory.data(STACK_BYTES + 4 * 2, 4);
export const trial = changetype<Shorts>(TRIAL);

export function emptyStack(): void {
  memory.fill(STACK, 0, STACK_BYTES);
}

export function beginTrial(): void {
  memory.copy(TRIAL, STACK, STACK_BYTES);
  trial[STACK_ROWS] = FULL_ROW;
}

/** A row and, in the upper half, the row under it. */
export function trialPair(y: i32): i32 {
  return load<i32>(TRIAL + (y << 1));
}

export function addToTrial(y: i32, pair: i32): void {
  store<i32>(TRIAL + (y << 1), trialPair(y) | pair);
}

export function keepTrial(): void {
  memory.copy(STACK, TRIAL, STACK_BYTES);
}

/** Whether a cell lies in the hidden rows. */
export function hasOverflowed(): bool {
  return load<i32>(STACK) != 0;
}

/** Gives the number of rows removed. */
export function clearStack(): i32 {
  let cleared = 0;
  for (let y = 0; y < STACK_ROWS; y++) {
    if (stack[y] != FULL_ROW) continue;
    memory.copy(STACK + 2, STACK, y << 1);
    stack[0] = 0;
    cleared++;
  }
  return cleared;
}

export function raiseStack(hole: i32): void {
  memory.copy(STACK, STACK + 2, STACK_BYTES - 2);
  stack[STACK_ROWS - 1] = FULL_ROW ^ (1 << hole);
}
