// The fast preset, as a switch.
import { Page, SETTING_TABLE } from "../contract.ts";
import type { TetrisApp } from "./app.ts";
import type { Preferences } from "./preferences.ts";

const PRESET = [...SETTING_TABLE.rows.entries()].filter(([, { fast }]) => fast >= 0);

export const PRESET_HELP: string = PRESET.map(([, row]) => `${row.label} ${row.fast}`).join(", ");

export function isFast({ settings }: Preferences): boolean {
  return PRESET.every(([which, { fast }]) => settings[which] === fast);
}

/** Off puts the preset's settings back to their defaults. */
export function toggleFast({ game: { progress, live }, notify }: TetrisApp): void {
  const wasFast = isFast(progress.preferences);
  progress.keep(({ exports }) => {
    for (const [which, { fast, usual }] of PRESET)
      exports.setSetting(which, wasFast ? usual : fast);
  });
  const isInSettings = live.cart.exports.menuPage() === Page.Settings;
  const when = progress.isCurrent || isInSettings ? "" : ", from the next game";
  notify(wasFast ? `Default handling${when}.` : `Fast handling${when}: ${PRESET_HELP}.`);
}
