// The bot as the other side of Versus, on a board of its own. Its level sets its pace alone.
import { clearFields, Report, Shorts } from "rdc-tetris/console";
import { Bag, drawFromBag } from "../core/queue";
import { report, restartSaving } from "../report";
import { addAttack, attackOf, cancel, incoming, outgoing, risingRows, takeRow } from "./attacks";
import { beginSearch, think } from "./bot/search";
import { clearStack, hasOverflowed, keepTrial, raiseStack, stack, STACK_ROWS } from "./bot/stack";

/** By level, from 1: each plays a third faster than the one before. */
const MS_A_PIECE = changetype<Shorts>(
  memory.data<i16>([4000, 3000, 2250, 1690, 1270, 950, 710, 530, 400, 300]),
);

@unmanaged
class Opponent extends Bag {
  sinceLockMs: i32;
  /** Pieces in a row that have cleared. */
  combo: i32;
  lastClearWasFour: i32;
}
export const opponent = changetype<Opponent>(memory.data(offsetof<Opponent>(), 4));

/** `seed` is the one from which the player's pieces are dealt. */
export function beginOpponent(seed: i32): void {
  clearFields(opponent);
  opponent.random = seed;
  beginSearch(drawFromBag(opponent));
}

/** One millisecond. With `isBusy` its work is left for the next. False once it has topped out. */
export function stepOpponent(level: i32, isBusy: bool): bool {
  const lateMs = ++opponent.sinceLockMs - MS_A_PIECE[level - 1];
  if (isBusy || think() || lateMs < 0) return true;
  opponent.sinceLockMs = lateMs;
  restartSaving();
  report(Report.Redraw);
  keepTrial();
  const rows = clearStack();
  if (rows) {
    const backToBack = rows == 4 && opponent.lastClearWasFour != 0;
    opponent.lastClearWasFour = i32(rows == 4);
    const attack = attackOf(rows, false, backToBack, ++opponent.combo, !stack[STACK_ROWS - 1]);
    addAttack(incoming, cancel(outgoing, attack));
  } else {
    opponent.combo = 0;
    for (let left = risingRows(outgoing); left; left--) raiseStack(takeRow(outgoing));
  }
  beginSearch(drawFromBag(opponent));
  return !hasOverflowed();
}
