// Which way the held directions push the piece in each step.
import { Setting } from "../contract";
import { settings } from "../settings";
import { directionOf, input, LEFT, RIGHT } from "./inputs";

@unmanaged
class Repeat {
  direction: i32;
  dueInMs: i32;
}
const repeat = changetype<Repeat>(memory.data(offsetof<Repeat>(), 4));

/** A press, or else a repeat. Call once in each step of play in which a direction is held. */
export function sidewaysPush(): i32 {
  const alone = directionOf(input.held, LEFT, RIGHT);
  const direction = alone ? alone : input.laterDirection;
  const pressed = input.pressed & (LEFT | RIGHT);
  if (pressed || direction != repeat.direction) {
    repeat.direction = direction;
    repeat.dueInMs = settings[Setting.RepeatDelay];
    return pressed ? input.laterDirection : 0;
  }
  if (--repeat.dueInMs > 0) return 0;
  repeat.dueInMs = settings[Setting.RepeatRate];
  return direction;
}

/** In place of `sidewaysPush` while nothing can move: a repeat that falls due stays due. */
export function chargeRepeat(): void {
  if (sidewaysPush() && !(input.pressed & (LEFT | RIGHT))) repeat.dueInMs = 0;
}

/** The step that resumes counts down as well, so the delay gets one more. */
export function restartDelayOnResume(): void {
  repeat.dueInMs = settings[Setting.RepeatDelay] + 1;
}
