// What a desktop asks of the bot. These use its one stack, so call them on a copy of a game.
import { MAX_HIDDEN_ROWS, ROW } from "../engine/board";
import { game } from "../engine/game";
import { rules } from "../engine/modes";
import { shapeOf } from "../engine/shapes";
import { boardRow } from "./board-row";
import { beginSearch, plan, think } from "./search";
import { emptyStack, stack, STACK_ROWS } from "./stack";

/** Searches to the end, in any mode, and gives the rotation in which the bot would drop the piece. */
export function botRotation(): i32 {
  emptyStack();
  for (let y = MAX_HIDDEN_ROWS - rules.hiddenRows; y < STACK_ROWS; y++) stack[y] = boardRow(y);
  beginSearch(game.piece);
  while (think());
  return plan.rotation;
}

/** After `botRotation`: what `activeX(0)` would be there. */
export function botX(): i32 {
  return plan.x + (shapeOf(plan.piece, plan.rotation)[0] % ROW);
}
