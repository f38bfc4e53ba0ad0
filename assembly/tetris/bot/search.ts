// Finds the best place to drop a piece on the stack, trying one placement at each call so that no
// step is long. It knows no game: what it finds follows from the stack and the piece alone.
import { clearFields } from "../../console/arrays";
import { COLUMNS, Piece } from "../contract";
import { ROW } from "../engine/board";
import { CELLS_PER_PIECE, shapeOf } from "../engine/shapes";
import { untidiness } from "./judge";
import { FULL_ROW, rowPair, stack, STACK_ROWS, toggleRowPair } from "./stack";

/** A box may stick out two columns to the left. */
const LEFTMOST = -2;
const COLUMNS_TRIED = COLUMNS + 1;
export const PLACEMENTS = 4 * COLUMNS_TRIED;
const OFF_THE_BOARD = ~(FULL_ROW | (FULL_ROW << ROW));
/** What each row lower is worth, beside the judge's costs. */
const DEPTH = 4;

@unmanaged
class Plan {
  piece: Piece;
  tried: i32;
  // The best placement so far.
  cost: i32;
  rotation: i32;
  /** The corner of the box. */
  x: i32;
  y: i32;
  /** The cells in the box's upper two rows and in its lower two, as `rowPair` has them. */
  upper: i32;
  lower: i32;
}
export const plan = changetype<Plan>(memory.data(offsetof<Plan>(), 4));

export function beginSearch(piece: Piece): void {
  clearFields(plan);
  stack[STACK_ROWS] = FULL_ROW;
  plan.piece = piece;
  plan.cost = i32.MAX_VALUE;
}

/** Tries the next placement. False if none was left, and the plan is final. */
export function think(): bool {
  if (plan.tried == PLACEMENTS) return false;
  const rotation = plan.tried / COLUMNS_TRIED;
  const x = (plan.tried++ % COLUMNS_TRIED) + LEFTMOST;
  let upper = 0;
  let lower = 0;
  for (let index = 0; index < CELLS_PER_PIECE; index++) {
    // A shift counts modulo 32, so a cell's offset is also its bit in a pair of rows.
    const cell = shapeOf(plan.piece, rotation)[index];
    if (cell < 2 * ROW) upper |= 1 << (cell + x);
    else lower |= 1 << (cell + x);
  }
  if ((upper | lower) & OFF_THE_BOARD) return true;

  let y = -1;
  while (!((rowPair(y + 1) & upper) | (rowPair(y + 3) & lower))) y++;
  if (y < 0) return true;
  togglePiece(y, upper, lower);
  const cost = untidiness() - DEPTH * y;
  togglePiece(y, upper, lower);
  if (cost < plan.cost) {
    plan.cost = cost;
    plan.rotation = rotation;
    plan.x = x;
    plan.y = y;
    plan.upper = upper;
    plan.lower = lower;
  }
  return true;
}

export function placeAsPlanned(): void {
  togglePiece(plan.y, plan.upper, plan.lower);
}

function togglePiece(y: i32, upper: i32, lower: i32): void {
  toggleRowPair(y, upper);
  toggleRowPair(y + 2, lower);
}
