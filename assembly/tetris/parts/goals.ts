// A game that is won by clearing so many rows, or by lasting so long.
import { game } from "../core/game";
import { rules } from "../core/rules";

/** How many of the goal's rows have been cleared. */
export function rowsDone(): i32 {
  return rules.garbageRows ? game.garbageCleared : game.lines;
}

export function hasReachedGoal(): bool {
  return rowsDone() >= rules.goalRows;
}

export function isTimeUp(): bool {
  return game.playedMs >= rules.goalSeconds * 1000 && !game.ending;
}
