// A cart's time is the count of its steps, so it is the same on every host and in a replay.
import { redraw } from "./drawing";
import { Hooks } from "./hooks";

/** 30 frames a second. */
export const FRAME_MS = 33;

class Clock {
  @lazy static steps: i32 = 0;
}

function countStep(): void {
  Clock.steps++;
}

/** The milliseconds since power-up. It is 1 in the first step. */
// @inline
export function millis(): i32 {
  if (Hooks.never) countStep();
  return Clock.steps;
}

/** True in one step of each `ms`. Ask in `step`. For a pace that changes, use a Timer. */
export function every(ms: i32): bool {
  return ms <= 1 || u32(millis()) % u32(ms) == 0;
}

/** True once a frame, and then asks for `draw` too. Ask in `step`. */
export function everyFrame(): bool {
  if (!every(FRAME_MS)) return false;
  redraw();
  return true;
}

/** A stopwatch. It runs from when it is made. */
export class Timer {
  private startedAt: i32 = millis();

  /** Since it last started. */
  get ms(): i32 {
    return millis() - this.startedAt;
  }

  restart(): void {
    this.startedAt = millis();
  }

  /** True if `ms` have passed, and then it starts again. */
  every(ms: i32): bool {
    if (this.ms < ms) return false;
    this.restart();
    return true;
  }
}
