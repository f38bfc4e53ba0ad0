// A board as one mask for each row, from the top, with bit 0 for the left column. It holds the other
// side's board in a match, and otherwise a copy of the player's for the bot to think about.
import { Shorts } from "../../console/arrays";
import { COLUMNS, ROWS } from "../contract";
import { MAX_HIDDEN_ROWS } from "../engine/board";

export const STACK_ROWS = MAX_HIDDEN_ROWS + ROWS;
export const FULL_ROW = (1 << COLUMNS) - 1;

// Under the last row lie the search's floor and three more rows, which a box may hang into.
const STACK = memory.data((STACK_ROWS + 4) * 2, 4);
export const stack = changetype<Shorts>(STACK);

export function emptyStack(): void {
  memory.fill(STACK, 0, STACK_ROWS * 2);
}

/** A row and, in the upper half, the row under it. */
export function rowPair(y: i32): i32 {
  return load<i32>(STACK + (y << 1));
}

export function toggleRowPair(y: i32, cells: i32): void {
  store<i32>(STACK + (y << 1), rowPair(y) ^ cells);
}

export function hasOverflowed(): bool {
  return rowPair(0) != 0;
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
  memory.copy(STACK, STACK + 2, (STACK_ROWS - 1) * 2);
  stack[STACK_ROWS - 1] = FULL_ROW ^ (1 << hole);
}
