// The bot's taste. The weights come from a cross-entropy search for the most rows sent, with and
// without garbage coming in, rounded and then checked by the benchmark's long games.
import { FULL_ROW, stack, STACK_ROWS } from "./stack";

const SIDEWAYS_EDGE = 4;
const UPRIGHT_EDGE = 16;
const ROW_WITH_HOLE = 22;
const DEEP_WELL_CELL = 9;
const FOUR_ROWS = -80;
/** Fewer than four rows send little, so they are put off while this row is still empty. */
const SMALL_CLEAR = 50;
const CAUTION_ROW = 13;

const WALLS = (FULL_ROW << 1) ^ ((FULL_ROW << 2) | 3);

/** How bad the stack is to go on with, once its full rows have gone: lower is better. */
export function untidiness(): i32 {
  let cost = 0;
  let cleared = 0;
  let above = 0;
  let covered = 0;
  let wellsAbove = 0;
  for (let y = 0; y < STACK_ROWS; y++) {
    const row = stack[y];
    if (!row) continue;
    const gaps = row ^ FULL_ROW;
    if (!gaps) {
      cleared++;
      continue;
    }
    const walled = (row << 1) | WALLS;
    const wells = gaps & walled & (walled >> 2);
    cost += SIDEWAYS_EDGE * popcnt(walled ^ (walled >> 1)) + UPRIGHT_EDGE * popcnt(row ^ above);
    const holes = gaps & covered;
    if (holes) cost += ROW_WITH_HOLE;
    // A row's one open gap is no fault, however deep: it is waiting for an I.
    if (holes | (gaps & (gaps - 1))) cost += DEEP_WELL_CELL * popcnt(wells & wellsAbove);
    wellsAbove = wells;
    covered |= row;
    above = row;
  }
  if (cleared == 4) cost += FOUR_ROWS;
  else if (cleared && !stack[CAUTION_ROW]) cost += SMALL_CLEAR;
  return cost + UPRIGHT_EDGE * popcnt(above ^ FULL_ROW);
}
