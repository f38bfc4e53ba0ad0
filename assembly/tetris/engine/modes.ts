// The rules of declared/modes.ts. The engine asks `rules`, and never which mode is being played.
import { Shorts } from "rdc-tetris/console";
import { Keeps, Mode, MODE_TABLE } from "../contract";

/** What the cart keeps of a ModeDeclaration. */
@unmanaged
export class Rules {
  flags: i32;
  name: u16;
  help: u16;
  narrowName: u16;
  gravity: u16;
  points: u16;
  lockDelayMs: u16;
  goalRows: u16;
  goalSeconds: u16;
  keeps: u8;
  levels: u8;
  pieces: u8;
  hiddenRows: u8;
  safeRow: u8;
  swapsPerGame: u8;
  garbageRows: u8;
}
const ROWS = rowsOf<Rules>(MODE_TABLE);

/** A copy of the row in play, as fields at fixed addresses are the cheapest to read. */
export const rules = changetype<Rules>(memory.data(offsetof<Rules>(), 4));

export function rulesOf(mode: Mode): Rules {
  return changetype<Rules>(ROWS + mode * offsetof<Rules>());
}

export function useRulesOf(mode: Mode): void {
  memory.copy(changetype<usize>(rules), changetype<usize>(rulesOf(mode)), offsetof<Rules>());
}

export function hasLevels(mode: Mode): bool {
  return rulesOf(mode).levels > 1;
}

export function isRace(mode: Mode): bool {
  return rulesOf(mode).keeps == Keeps.Times;
}

/** Counts from 1, and the last entry holds from there on. */
function entryOf(address: usize, position: i32): i32 {
  const list = changetype<Shorts>(address);
  return list[min(position, list[0])];
}

export function gravityMsAt(level: i32): i32 {
  return entryOf(rules.gravity, level);
}

export function pointsFor(rows: i32): i32 {
  return rows ? entryOf(rules.points, rows) : 0;
}
