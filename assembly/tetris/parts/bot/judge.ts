// The bot's taste. The weights come from a cross-entropy search for the most rows sent, with and
// without garbage coming in, rounded and then checked by the benchmark's long games.
import { clearFields } from "rdc-tetris/console";
import { FULL_ROW, STACK_ROWS, trial } from "./stack";

const EACH_ROW_LOWER = -4;
const SIDEWAYS_EDGE = 4;
const UPRIGHT_EDGE = 16;
const ROW_WITH_HOLE = 22;
const DEEP_WELL_CELL = 9;
const FOUR_ROWS = -80;
/** Fewer than four rows send little, so they are put off while this row is still empty. */
const SMALL_CLEAR = 50;
const CAUTION_ROW = 13;

const WALLS = (FULL_ROW << 1) ^ ((FULL_ROW << 2) | 3);
/** Not counting empty ones. Each takes the chip some 35 microseconds. */
const ROWS_AT_A_TIME = 6;

@unmanaged
class Verdict {
  /** How bad the trial is to go on with, once its full rows have gone: lower is better. */
  cost: i32;
  // Of the rows so far, from the top.
  rows: i32;
  cleared: i32;
  covered: i32;
  // Of the last of those.
  above: i32;
  wellsAbove: i32;
}
export const verdict = changetype<Verdict>(memory.data(offsetof<Verdict>(), 4));

/** `y` is the row to which the piece's box has dropped. */
export function beginJudging(y: i32): void {
  clearFields(verdict);
  verdict.cost = EACH_ROW_LOWER * y;
}

/** Judges a few more rows of the trial. True once the verdict is whole. */
export function judge(): bool {
  for (let left = ROWS_AT_A_TIME; verdict.rows < STACK_ROWS; verdict.rows++) {
    const row = trial[verdict.rows];
    if (!row) continue;
    if (!left--) return false;
    if (row == FULL_ROW) verdict.cleared++;
    else judgeRow(row);
  }
  verdict.cost += UPRIGHT_EDGE * popcnt(verdict.above ^ FULL_ROW);
  if (verdict.cleared == 4) verdict.cost += FOUR_ROWS;
  else if (verdict.cleared && !trial[CAUTION_ROW]) verdict.cost += SMALL_CLEAR;
  return true;
}

function judgeRow(row: i32): void {
  const gaps = row ^ FULL_ROW;
  const holes = gaps & verdict.covered;
  const walled = (row << 1) | WALLS;
  const wells = gaps & walled & (walled >> 2);
  let cost = SIDEWAYS_EDGE * popcnt(walled ^ (walled >> 1));
  cost += UPRIGHT_EDGE * popcnt(row ^ verdict.above);
  if (holes) cost += ROW_WITH_HOLE;
  // A row's one open gap is no fault, however deep: it is waiting for an I.
  if (holes | (gaps & (gaps - 1))) cost += DEEP_WELL_CELL * popcnt(wells & verdict.wellsAbove);
  verdict.cost += cost;
  verdict.covered |= row;
  verdict.above = row;
  verdict.wellsAbove = wells;
}
