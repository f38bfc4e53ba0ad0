// The bot thinks about the player's own piece: for the demo, and for Practice's hint.
import { Report } from "rdc-tetris/console";
import { game } from "../../core/game";
import { report } from "../../report";
import { boardRow } from "./board-row";
import { beginSearch, isPlanFinal, think } from "./search";
import { stack, STACK_ROWS } from "./stack";

/** One millisecond: it copies a row of the board, or does a little of the search. */
export function advise(): void {
  const y = game.advisedMs++;
  if (y < STACK_ROWS) {
    stack[y] = boardRow(y);
    beginSearch(game.piece);
  } else if (think() && hasAdvice()) {
    report(Report.Redraw);
  }
}

/** Whether the plan is final, and is for the piece in play. */
export function hasAdvice(): bool {
  return game.advisedMs != 0 && isPlanFinal();
}

/** Saves hold only for how long it has thought. The same thoughts again bring it to the same point. */
export function resumeThinking(): void {
  const savedMs = game.advisedMs;
  game.advisedMs = 0;
  while (game.piece && game.advisedMs < savedMs) advise();
}
