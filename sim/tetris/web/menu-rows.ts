// Moves through a list of the cart's menu by presses, as a player would.
import { Input, SCREEN_HEIGHT, type Setting } from "../contract.ts";
import type { LiveTetris } from "./live-tetris.ts";

/** Settings has a row for each of these, then Fast preset, and then Defaults. */
export function settingsInMenu({ cart }: LiveTetris): Setting[] {
  return cart.declared.settings.flatMap(({ isBuilt }, which) => (isBuilt ? [which] : []));
}

export function selectRow(live: LiveTetris, row: number): void {
  const away = row - live.cart.exports.menuRow();
  for (let left = Math.abs(away); left > 0; left--) live.tap(away > 0 ? Input.Cw : Input.Ccw);
}

export function rowsInSight({ cart }: LiveTetris): { first: number; last: number } {
  const byLine = Array.from({ length: SCREEN_HEIGHT }, (_, y) => cart.exports.menuRowAt(y));
  const rows = byLine.filter((row) => row >= 0);
  return { first: Math.min(...rows), last: Math.max(...rows) };
}
