// The board is one array with walls all around it, so no look-up needs a range check. A place is
// an index into it: one step right adds 1, and one step down adds ROW.
import { Bytes } from "rdc-tetris/console";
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

// A set of rows has a bit for each, from bit 0 on the floor. Both scans take four cells at a time.
const EACH_BYTE = 0x01010101;
const EACH_TOP_BIT = 0x80808080;
const LAST_TWO_COLUMNS = 0xffff;

/** Among so many rows, from that of a box's place on. */
export function findFullRows(box: i32, count: i32): i32 {
  const first = max((box + 2) & -ROW, topRow());
  const end = min(first + count * ROW, FLOOR);
  let rows = 0;
  for (let row = first; row < end; row += ROW) {
    // Only an empty cell has to borrow.
    const borrows =
      (board.wordAt(row) - EACH_BYTE) |
      (board.wordAt(row + 4) - EACH_BYTE) |
      (board.wordAt(row + 8) - EACH_BYTE);
    rows += rows + <i32>!(borrows & EACH_TOP_BIT);
  }
  return rows << ((FLOOR - end) / ROW);
}

/** The set of rows that hold a cell, as if `floor` were the floor. */
export function findUsedRows(floor: i32): i32 {
  let rows = 0;
  for (let row = topRow(); row < floor; row += ROW) {
    const cells =
      board.wordAt(row) | board.wordAt(row + 4) | (board.wordAt(row + 8) & LAST_TWO_COLUMNS);
    rows += rows + <i32>(cells != 0);
  }
  return rows;
}

/** The place of the first cell of a set's lowest row. */
export function lowestOf(rows: i32): i32 {
  return FLOOR - ROW - ctz(rows) * ROW;
}

export function removeRows(rows: i32): void {
  const top = topRow();
  for (let left = rows; left; left = (left & (left - 1)) >> 1) {
    board.copy(top + ROW, board, top, lowestOf(left) - top);
    board.fill(top, COLUMNS, Piece.None);
  }
}

/** Makes room for garbage on the floor. Whatever stood in the top rows is lost. */
export function raiseBoard(rows: i32): void {
  const top = topRow();
  board.copy(top, board, top + rows * ROW, FLOOR - rows * ROW - top);
}

/** The row on the floor is at height 1. */
export function putGarbage(height: i32, hole: i32): void {
  const row = FLOOR - height * ROW;
  board.fill(row, COLUMNS, Piece.X);
  board[row + hole] = Piece.None;
}
