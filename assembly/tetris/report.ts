import { Report } from "rdc-tetris/console";

@unmanaged
class Pending {
  /** What the host has yet to be told. */
  events: i32;
  /** How many parts of the picture have been brought up to date since the last event. */
  partsDrawn: i32;
  /** The section that a save in slices has reached, or 0. */
  savingSection: i32;
}
export const pending = changetype<Pending>(memory.data(offsetof<Pending>(), 4));

/** Tells the console of an event, at the end of the step. */
export function report(events: i32): void {
  pending.events |= events;
}

/** For any change after which the sections written so far would not fit the rest. */
export function restartSaving(): void {
  pending.savingSection = 0;
}

/** Anything worth telling also changes the picture. */
export function takeReport(): i32 {
  const events = pending.events;
  if (!events) return 0;
  pending.events = pending.partsDrawn = 0;
  return events | Report.Redraw;
}
