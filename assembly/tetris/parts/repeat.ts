// A held direction moves the piece again and again.
import { game } from "../core/game";
import { fits, tryMove } from "../core/piece";
import { Setting } from "../declared/settings";
import { directionOf, input, LEFT, RIGHT } from "../input/inputs";
import { settings } from "../settings";

/** -1 or 1 when a repeat is due, and otherwise 0. Call it once in each millisecond of play. */
export function repeatedDirection(): i32 {
  if (!(input.held & (LEFT | RIGHT))) return 0;
  const alone = directionOf(input.held, LEFT, RIGHT);
  const direction = alone ? alone : input.laterDirection;
  if (input.pressed & (LEFT | RIGHT) || direction != game.repeatDirection) {
    game.repeatDirection = direction;
    game.repeatDueMs = settings[Setting.RepeatDelay];
    return 0;
  }
  if (--game.repeatDueMs > 0) return 0;
  game.repeatDueMs = settings[Setting.RepeatRate];
  return direction;
}

export function repeatMove(direction: i32): void {
  let columns = direction;
  if (!settings[Setting.RepeatRate]) {
    // With no time between repeats, the piece goes as far as it can, in one move.
    while (fits(game.place + columns, game.rotation)) columns += direction;
    columns -= direction;
  }
  if (columns) tryMove(columns, 0);
}

/** In place of `repeatedDirection` while nothing can move: a repeat that falls due stays due. */
export function chargeRepeat(): void {
  if (repeatedDirection()) game.repeatDueMs = 0;
}

/** After a pause. The step that resumes counts down as well, so the delay gets one more. */
export function restartRepeatDelay(): void {
  game.repeatDueMs = settings[Setting.RepeatDelay] + 1;
}
