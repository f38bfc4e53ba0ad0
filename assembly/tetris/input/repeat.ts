// Which way the held directions push the piece in each step.
import { Setting } from "../contract";
import { game } from "../engine/game";
import { settings } from "../settings";
import { directionOf, input, LEFT, RIGHT } from "./inputs";

/** A press, or else a repeat. Call once in each step of play in which a direction is held. */
export function sidewaysPush(): i32 {
  const alone = directionOf(input.held, LEFT, RIGHT);
  const direction = alone ? alone : input.laterDirection;
  const pressed = input.pressed & (LEFT | RIGHT);
  if (pressed || direction != game.repeatDirection) {
    game.repeatDirection = direction;
    game.repeatDueMs = settings[Setting.RepeatDelay];
    return pressed ? input.laterDirection : 0;
  }
  if (--game.repeatDueMs > 0) return 0;
  game.repeatDueMs = settings[Setting.RepeatRate];
  return direction;
}

/** In place of `sidewaysPush` while nothing can move: a repeat that falls due stays due. */
export function chargeRepeat(): void {
  if (sidewaysPush() && !(input.pressed & (LEFT | RIGHT))) game.repeatDueMs = 0;
}

/** The step that resumes counts down as well, so the delay gets one more. */
export function restartDelayOnResume(): void {
  game.repeatDueMs = settings[Setting.RepeatDelay] + 1;
}
