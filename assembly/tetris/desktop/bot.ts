// What a desktop asks of the bot. These use its one stack, so call them on a copy of a game.
import { MAX_HIDDEN_ROWS, ROW } from "../core/board";
import { game } from "../core/game";
import { shapeOf } from "../core/piece";
import { rules } from "../core/rules";
import { Rule } from "../declared/modes";
import { BUILT_RULES } from "../declared/tables";
import { boardRow } from "../parts/bot/board-row";
import { beginSearch, plan, think } from "../parts/bot/search";
import { emptyStack, stack, STACK_ROWS } from "../parts/bot/stack";

/** Without it, these give 0. */
const HAS_BOT = (BUILT_RULES & (Rule.Autopilot | Rule.Coach | Rule.Opponent)) != 0;

/** Searches to the end, in any mode, and gives the rotation in which the bot would drop the piece. */
export function botRotation(): i32 {
  if (!HAS_BOT) return 0;
  emptyStack();
  for (let y = MAX_HIDDEN_ROWS - rules.hiddenRows; y < STACK_ROWS; y++) stack[y] = boardRow(y);
  beginSearch(game.piece);
  while (think());
  return plan.rotation;
}

/** After `botRotation`: what `activeX(0)` would be there. */
export function botX(): i32 {
  return HAS_BOT ? plan.x + (shapeOf(plan.piece, plan.rotation)[0] % ROW) : 0;
}
