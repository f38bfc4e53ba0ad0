// The board is one array of Pieces with walls all around it, so no look-up needs a range check.
// A place is an index into it: one step right adds 1, and one step down adds ROW.
// A set of rows is a number with a bit for each row, from bit 0 for the row on the floor.
import { Bytes } from "rdc-tetris/console";
import { COLUMNS, ROWS } from "../contract";
import { Piece } from "../declared/pieces";
import { rules } from "./rules";

export const ROW = 16;
export const MAX_HIDDEN_ROWS = 2;
export const ALL_ROWS = ROWS + MAX_HIDDEN_ROWS;
// A turn may put a cell two rows over the edge, and a kick tries two rows beyond that.
const WALL_ROWS = 4;

/** The place of cell (0, 0), at the top left. */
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
  board.fill(0, BOARD_BYTES, Piece.X);
  for (let row = topRow(); row < FLOOR; row += ROW) board.fill(row, COLUMNS, Piece.None);
}

/** `row` is the place of its first cell. */
export function isFull(row: i32): bool {
  let place = row;
  while (board[place]) if (++place == row + COLUMNS) return true;
  return false;
}

export function findFullRows(): i32 {
  let rows = 0;
  for (let row = topRow(); row < FLOOR; row += ROW) rows = 2 * rows + i32(isFull(row));
  return rows;
}

/** Each row of the set goes, and all above it move down by one. */
export function removeRows(rows: i32): void {
  const top = topRow();
  for (let left = rows, row = FLOOR - ROW; left; left >>= 1) {
    if (left & 1) {
      board.copy(top + ROW, board, top, row - top);
      board.fill(top, COLUMNS, Piece.None);
    } else {
      row -= ROW;
    }
  }
}
