// Which way the held directions push the piece in each step.
import { Setting } from "../contract";
import { Rule, rules } from "../engine/modes";
import { settings } from "../settings";
import { directionOf, input, LEFT, RIGHT } from "./inputs";

@unmanaged
class Repeat {
  /** Of two held directions, the later. */
  direction: i32;
  dueInMs: i32;
}
const repeat = changetype<Repeat>(memory.data(offsetof<Repeat>(), 4));

/** Call once in each step of play in which a direction is held. */
export function sidewaysPush(): i32 {
  if (input.pressed & (LEFT | RIGHT)) {
    startDelay(directionOf(input.pressed, LEFT, RIGHT));
    return repeat.direction;
  }
  const alone = directionOf(input.held, LEFT, RIGHT);
  if (alone && alone != repeat.direction) {
    startDelay(alone);
  } else if (rules.flags & Rule.Repeat && --repeat.dueInMs <= 0) {
    repeat.dueInMs = settings[Setting.RepeatRate];
    return repeat.direction;
  }
  return 0;
}

function startDelay(direction: i32): void {
  repeat.direction = direction;
  repeat.dueInMs = settings[Setting.RepeatDelay];
}

/** The step that resumes counts down as well, so the delay gets one more. */
export function restartDelayOnResume(): void {
  repeat.dueInMs = settings[Setting.RepeatDelay] + 1;
}
