// The fewest presses of move and turn that bring a new piece to given cells of an empty board.
import { COLUMNS, Piece } from "../contract";

const ENTRY_X = 3;

/**
 * `x` is the column of the piece's box. With `repeats`, a hold to the wall is one press, and with
 * `canFlip` so is a half turn. Kicks play no part, as on an empty board they never save a press.
 */
export function fewestPresses(
  piece: Piece,
  rotation: i32,
  x: i32,
  repeats: bool,
  canFlip: bool,
): i32 {
  const moves = fewestMoves(piece, x, repeats);
  if (!rotation || piece == Piece.O) return moves;
  if (piece != Piece.T && piece < Piece.J) {
    // Half a turn leaves I, S and Z the same: flat in the same box, upright in the one beside it.
    return rotation == 2 ? moves : 1 + min(moves, fewestMoves(piece, x + 2 - rotation, repeats));
  }
  return moves + (rotation == 2 && !canFlip ? 2 : 1);
}

/** A hold takes the box to the wall before the turn or after it, and no box is further than two. */
function fewestMoves(piece: Piece, x: i32, repeats: bool): i32 {
  const taps = abs(x - ENTRY_X);
  if (!repeats) return taps;
  const leftWall = -(<i32>(piece == Piece.O));
  const rightWall = COLUMNS - 3 - <i32>(piece == Piece.I);
  return min(taps, x <= leftWall || x >= rightWall ? 1 : 2);
}
