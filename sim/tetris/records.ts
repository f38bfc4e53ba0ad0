import { Keeps, MAX_MODES, type Mode, RECORDS_PER_MODE } from "./contract.ts";
import type { Cart } from "./tetris-host.ts";

/** By place, with 0 for a vacant one. */
export function recordsOf({ exports }: Cart, mode: Mode): number[] {
  return Array.from({ length: RECORDS_PER_MODE }, (_, place) => exports.recordOf(mode, place));
}

/** Gives `cart` the best of its own records and the other's. One that both have counts once. */
export function mergeRecords(cart: Cart, other: Cart): void {
  for (let mode = 0; mode < MAX_MODES; mode++) {
    const [ours, theirs] = [recordsOf(cart, mode), recordsOf(other, mode)];
    const declared = cart.declared.modes[mode];
    // Of a mode that the cart does not know, nothing says whether more or less is better.
    const merged = declared ? unite(declared.keeps, ours, theirs) : ours[0] ? ours : theirs;
    ours.forEach((record, place) => {
      const best = merged[place] ?? 0;
      if (best !== record) cart.exports.setRecord(mode, place, best);
    });
  }
}

/** Whether both have the same score or time among a mode's records. */
export function shareARecord(cart: Cart, other: Cart): boolean {
  return cart.declared.modes.some(({ keeps }, mode) => {
    const theirs = keeps === Keeps.Wins ? [] : recordsOf(other, mode).filter(Boolean);
    return recordsOf(cart, mode).some((record) => theirs.includes(record));
  });
}

function unite(keeps: Keeps, ours: number[], theirs: number[]): number[] {
  if (keeps !== Keeps.Scores && keeps !== Keeps.Times) {
    return ours.map((tally, place) => Math.max(tally, theirs[place]));
  }
  const onlyTheirs = [...theirs];
  for (const record of ours) {
    if (onlyTheirs.includes(record)) onlyTheirs.splice(onlyTheirs.indexOf(record), 1);
  }
  const all = [...ours, ...onlyTheirs].filter(Boolean);
  return all.sort((a, b) => (keeps === Keeps.Times ? a - b : b - a));
}
