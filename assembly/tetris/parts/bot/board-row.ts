import { COLUMNS } from "../../contract";
import { board, MAX_HIDDEN_ROWS, placeOf } from "../../core/board";

/** A row of the player's board, numbered and packed as in the stack. */
export function boardRow(y: i32): i32 {
  const left = placeOf(0, y - MAX_HIDDEN_ROWS);
  let mask = 0;
  for (let x = 0; x < COLUMNS; x++) if (board[left + x]) mask |= 1 << x;
  return mask;
}
