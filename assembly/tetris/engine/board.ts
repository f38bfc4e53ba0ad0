// The board is one array with walls all around it, so no look-up needs a range check. A place is
// an index into it: one step right adds 1, and one step down adds ROW.
import { Bytes } from "../../console/arrays";
import { COLUMNS, Piece, ROWS } from "../contract";
import { rules } from "./modes";

export const ROW = 16;
export const MAX_HIDDEN_ROWS = 2;
// A box may hang two rows over the edge, and a kick tries two rows beyond that.
const WALL_ROWS = 4;
const WALL = Piece.X + 1;

/** The place of cell (0, 0). */
export const ORIGIN = (WALL_ROWS + MAX_HIDDEN_ROWS) * ROW;
export const FLOOR = ORIGIN + ROWS * ROW;
const BOARD_BYTES = FLOOR + WALL_ROWS * ROW;

export const board = changetype<Bytes>(memory.data(BOARD_BYTES, 4));

export function placeOf(x: i32, y: i32): i32 {
  return ORIGIN + y * ROW + x;
}

/** The place of the first cell of the top row, hidden or not. */
export function topRow(): i32 {
  return ORIGIN - rules.hiddenRows * ROW;
}

export function emptyBoard(): void {
  board.fill(0, BOARD_BYTES, WALL);
  for (let row = topRow(); row < FLOOR; row += ROW) board.fill(row, COLUMNS, Piece.None);
}

export function isFull(row: i32): bool {
  let place = row;
  while (board[place]) if (++place == row + COLUMNS) return true;
  return false;
}

export function countFullRows(): i32 {
  let rows = 0;
  for (let row = topRow(); row < FLOOR; row += ROW) rows += <i32>isFull(row);
  return rows;
}

export function countCellsAbove(endRow: i32): i32 {
  let cells = 0;
  for (let row = topRow(); row < endRow; row += ROW) {
    for (let x = 0; x < COLUMNS; x++) if (board[row + x]) cells++;
  }
  return cells;
}

export function removeFullRows(): void {
  const top = topRow();
  for (let row = top; row < FLOOR; row += ROW) {
    if (!isFull(row)) continue;
    board.copy(top + ROW, board, top, row - top);
    board.fill(top, COLUMNS, Piece.None);
  }
}
