// Finds the best place to drop a piece on the stack, a little at each call so that no step is long.
// It knows no game: what it finds follows from the stack and the piece alone.
import { clearFields } from "rdc-tetris/console";
import { COLUMNS } from "../../contract";
import { ROW } from "../../core/board";
import { shapeOf } from "../../core/piece";
import { Piece } from "../../declared/pieces";
import { beginJudging, judge, verdict } from "./judge";
import { addToTrial, beginTrial, FULL_ROW, trialPair } from "./stack";

/** The bot knows only the usual shapes. */
const STANDARD_CELLS = 4;
/** A box may stick out two columns to the left. */
const LEFTMOST = -2;
const COLUMNS_TRIED = COLUMNS + 1;
const PLACEMENTS = 4 * COLUMNS_TRIED;
const OFF_THE_BOARD = ~(FULL_ROW | (FULL_ROW << ROW));

enum Phase {
  Dropping,
  Judging,
  Done,
}

@unmanaged
class Plan {
  piece: Piece;
  phase: Phase;
  /** Placements are numbered by rotation and then column. */
  next: i32;
  best: i32;
  bestCost: i32;
  // Where the box is in the trial, which in the end is the best placement's.
  rotation: i32;
  x: i32;
  y: i32;
}
export const plan = changetype<Plan>(memory.data(offsetof<Plan>(), 4));

export function beginSearch(piece: Piece): void {
  clearFields(plan);
  plan.piece = piece;
  plan.bestCost = i32.MAX_VALUE;
}

export function isPlanFinal(): bool {
  return plan.phase == Phase.Done;
}

/** Does a little of the search. False if nothing was left to do. */
export function think(): bool {
  if (isPlanFinal()) return false;
  if (plan.phase == Phase.Judging) {
    if (!judge()) return true;
    plan.phase = Phase.Dropping;
    if (verdict.cost < plan.bestCost) {
      plan.bestCost = verdict.cost;
      plan.best = plan.next - 1;
    }
  } else if (plan.next < PLACEMENTS) {
    tryDrop(plan.next++);
  } else {
    tryDrop(plan.best);
    plan.phase = Phase.Done;
  }
  return true;
}

/** Makes the trial of a placement, and if the piece fits there has it judged. */
function tryDrop(placement: i32): void {
  const rotation = placement / COLUMNS_TRIED;
  const x = (placement % COLUMNS_TRIED) + LEFTMOST;
  let upper = 0;
  let lower = 0;
  for (let index = 0; index < STANDARD_CELLS; index++) {
    // A shift counts modulo 32, so a cell's offset is also its bit in a pair of rows.
    const cell = shapeOf(plan.piece, rotation)[index];
    if (cell < 2 * ROW) upper |= 1 << (cell + x);
    else lower |= 1 << (cell + x);
  }
  beginTrial();
  if ((upper | lower) & OFF_THE_BOARD) return;

  let y = -1;
  while (!((trialPair(y + 1) & upper) | (trialPair(y + 3) & lower))) y++;
  if (y < 0) return;
  addToTrial(y, upper);
  addToTrial(y + 2, lower);
  plan.rotation = rotation;
  plan.x = x;
  plan.y = y;
  plan.phase = Phase.Judging;
  beginJudging(y);
}
