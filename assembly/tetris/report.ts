import { Report } from "../console/contract";

let pending: i32 = 0;

/** Tells the host of an event. Anything worth telling also changes the picture. */
export function report(events: i32): void {
  pending |= events | Report.Redraw;
}

export function takeReport(): i32 {
  const events = pending;
  pending = 0;
  return events;
}
