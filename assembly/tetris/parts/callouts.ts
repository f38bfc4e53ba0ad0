// The word that the margin shows for a moment after a good clear or a fault.
import { Report } from "rdc-tetris/console";
import { GameReport } from "../contract";
import { game } from "../core/game";
import { report } from "../report";

export const CALLOUT_MS = 1500;

export enum Callout {
  None,
  FourRows,
  Spin,
  FourRowsAgain,
  SpinAgain,
  Perfect,
  Fault,
}

export function announceRows(rows: i32): void {
  showCallout(rows >= 4 ? Callout.FourRows : Callout.None);
  report(Report.Clear);
}

/** The combo is shown for as long as the call-out, even when that is None. */
export function showCallout(callout: Callout): void {
  game.callout = callout;
  game.calloutMs = CALLOUT_MS;
  if (callout) report(callout == Callout.Fault ? GameReport.Fault : Report.Feat);
}

export function fadeCallout(): void {
  if (game.calloutMs && !--game.calloutMs) report(Report.Redraw);
}
