import { Report } from "rdc-tetris/console";
import { GameReport, Piece, Rule } from "../contract";
import { report } from "../report";
import { addAttack, attackOf, cancel, incoming, outgoing } from "./attacks";
import { board, findUsedRows, FLOOR, ROW } from "./board";
import { addScore, Callout, game, MAX_COMBO, MAX_LINES, updateLevel } from "./game";
import { pointsFor, rules } from "./modes";

const SPIN_POINTS = 400;
const COMBO_POINTS = 50;
const PERFECT_POINTS = 3500;
export const CALLOUT_MS = 1500;

export function payForDrop(points: i32): void {
  if (rules.flags & Rule.Bonuses) addScore(points);
}

/** Pays for the piece just stamped on the board, whose full rows are still there. */
export function payForLock(rows: i32): void {
  if (rows) {
    showCallout(rows >= 4 ? Callout.FourRows : Callout.None);
    report(Report.Clear);
  }
  const base = pointsFor(rows);
  addScore((rules.flags & Rule.Bonuses ? withBonuses(base, rows) : base) * game.level);

  const levelBefore = game.level;
  game.lines = min(game.lines + rows, MAX_LINES);
  updateLevel();
  if (game.level > levelBefore) report(Report.LevelUp);
}

function withBonuses(base: i32, rows: i32): i32 {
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
  game.lastClearWasDifficult = <i32>difficult;

  points += COMBO_POINTS * game.combo;
  game.combo = min(game.combo + 1, MAX_COMBO);

  const perfect = findUsedRows(FLOOR) == game.fullRows;
  if (perfect) {
    points += PERFECT_POINTS;
    showCallout(Callout.Perfect);
  }
  addAttack(outgoing, cancel(incoming, attackOf(rows, spin, backToBack, game.combo, perfect)));
  return points;
}

function isSpin(): bool {
  if (game.piece != Piece.T || !game.turnedLast) return false;
  return filledCorners(game.place) + filledCorners(game.place + 2 * ROW) >= 3;
}

function filledCorners(left: i32): i32 {
  return <i32>(board[left] != 0) + <i32>(board[left + 2] != 0);
}

/** The combo is shown for as long as the call-out, even when that is None. */
export function showCallout(callout: Callout): void {
  game.callout = callout;
  game.calloutMs = CALLOUT_MS;
  if (callout) report(callout == Callout.Fault ? GameReport.Fault : Report.Feat);
}
