// Counts the presses that a piece wastes: those beyond the fewest that bring it to the same cells of
// an empty board. A piece with a new shape is not judged.
import { PIN_MASK } from "rdc-tetris/console";
import { COLUMNS } from "../contract";
import { game } from "../core/game";
import { rules } from "../core/rules";
import { Rule } from "../declared/modes";
import { Piece } from "../declared/pieces";
import { Setting } from "../declared/settings";
import { BUILT_RULES, pieceRow } from "../declared/tables";
import { ANTICLOCKWISE, CLOCKWISE, FLIP, input, LEFT, RIGHT } from "../input/inputs";
import { settings } from "../settings";
import { Callout, showCallout } from "./callouts";
import { columnOf } from "./board-queries";

/** Only the panel and the coach show the count. */
export const COUNTS_FINESSE = (BUILT_RULES & (Rule.Panels | Rule.Coach)) != 0;
const ENTRY_X = 3;

export function countPresses(): void {
  const steering = input.pressed & (LEFT | RIGHT | ANTICLOCKWISE | CLOCKWISE | FLIP);
  game.presses += popcnt(steering);
  if (steering & ~PIN_MASK) game.steeredDirectly = 1;
}

export function forgetPresses(): void {
  game.presses = game.softDropped = game.steeredDirectly = 0;
}

/** Call as the piece locks. */
export function judgePresses(): void {
  const x = columnOf(game.place);
  const repeats = rules.has(Rule.Repeat);
  // Six buttons have no half turn, so two turns are no fault of theirs.
  const hasFlip = game.steeredDirectly | settings[Setting.ExtraButtons];
  const canFlip = hasFlip != 0 && rules.has(Rule.Kicks);
  const wasted = game.presses - fewestPresses(game.piece, game.rotation, x, repeats, canFlip);
  if (wasted > 0 && !game.softDropped && pieceRow(game.piece).isStandard) {
    game.finesse += wasted;
    if (rules.has(Rule.Coach)) {
      game.fault = wasted;
      showCallout(Callout.Fault);
    }
  }
  forgetPresses();
}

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
  const leftWall = -i32(piece == Piece.O);
  const rightWall = COLUMNS - 3 - i32(piece == Piece.I);
  return min(taps, x <= leftWall || x >= rightWall ? 1 : 2);
}
