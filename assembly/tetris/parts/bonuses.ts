// Points for T-spins, back-to-back clears, combos and perfect clears.
import { board, FLOOR, isFull, ROW, topRow } from "../core/board";
import { game } from "../core/game";
import { MATCH_RULES } from "../declared/modes";
import { Piece } from "../declared/pieces";
import { BUILT_RULES } from "../declared/tables";
import { addAttack, attackOf, cancel, incoming, outgoing } from "./attacks";
import { isEmpty } from "./board-queries";
import { Callout, showCallout } from "./callouts";

const SPIN_POINTS = 400;
const COMBO_POINTS = 50;
const PERFECT_POINTS = 3500;
const MAX_COMBO = 255;

/** The points for a lock, before the level multiplies them. */
export function withBonuses(base: i32, rows: i32): i32 {
  let points = base;
  const spin = isSpin();
  if (spin) {
    points = SPIN_POINTS * (min(rows, 3) + 1);
    showCallout(Callout.Spin);
  }
  if (!rows) {
    game.combo = 0;
    return points;
  }

  const difficult = spin || rows >= 4;
  const backToBack = difficult && game.lastClearWasDifficult != 0;
  if (backToBack) {
    points += points >> 1;
    showCallout(spin ? Callout.SpinAgain : Callout.FourRowsAgain);
  }
  game.lastClearWasDifficult = i32(difficult);

  points += COMBO_POINTS * game.combo;
  game.combo = min(game.combo + 1, MAX_COMBO);

  const perfect = isPerfect();
  if (perfect) {
    points += PERFECT_POINTS;
    showCallout(Callout.Perfect);
  }
  if (BUILT_RULES & MATCH_RULES) {
    addAttack(outgoing, cancel(incoming, attackOf(rows, spin, backToBack, game.combo, perfect)));
  }
  return points;
}

function isSpin(): bool {
  if (game.piece != Piece.T || !game.turnedLast) return false;
  return filledCorners(game.place) + filledCorners(game.place + 2 * ROW) >= 3;
}

function filledCorners(left: i32): i32 {
  return i32(board[left] != 0) + i32(board[left + 2] != 0);
}

/** Nothing will be left once the full rows have gone. */
function isPerfect(): bool {
  for (let row = FLOOR - ROW; row >= topRow(); row -= ROW) {
    if (!isFull(row) && !isEmpty(row)) return false;
  }
  return true;
}
