// What the parts ask about the board, and Classic's rules never do.
import { COLUMNS } from "../contract";
import { board, placeOf, ROW, topRow } from "../core/board";

/** For a piece's box, which may stick out two columns to the left. */
export function columnOf(place: i32): i32 {
  return (<u32>(place + 2) % ROW) - 2;
}

/** `row` is the place of its first cell. */
export function isEmpty(row: i32): bool {
  let place = row;
  while (!board[place]) place++;
  return place == row + COLUMNS;
}

export function hasCellAbove(y: i32): bool {
  for (let row = topRow(); row < placeOf(0, y); row += ROW) if (!isEmpty(row)) return true;
  return false;
}
