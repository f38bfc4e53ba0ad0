// The fast preset, as a switch.
import { Page } from "../contract.ts";
import type { DeclaredSetting } from "../declarations.ts";
import type { Cart } from "../tetris-host.ts";
import type { TetrisApp } from "./app.ts";
import type { Preferences } from "./preferences.ts";

/** The settings that it changes, each with its number. */
function presetOf({ declared }: Cart): [which: number, DeclaredSetting][] {
  return [...declared.settings.entries()].filter(([, { isBuilt, fast }]) => isBuilt && fast >= 0);
}

export function presetHelp(cart: Cart): string {
  return presetOf(cart)
    .map(([, { label, fast }]) => `${label} ${fast}`)
    .join(", ");
}

export function isFast(cart: Cart, { settings }: Preferences): boolean {
  return presetOf(cart).every(([which, { fast }]) => settings[which] === fast);
}

/** Off puts the preset's settings back to their defaults. */
export function toggleFast({ game: { progress, live }, notify }: TetrisApp): void {
  const wasFast = isFast(live.cart, progress.preferences);
  progress.keep(({ exports }) => {
    for (const [which, { fast, usual }] of presetOf(live.cart))
      exports.setSetting(which, wasFast ? usual : fast);
  });
  const isInSettings = live.cart.exports.menuPage() === Page.Settings;
  const when = progress.isCurrent || isInSettings ? "" : ", from the next game";
  notify(wasFast ? `Default handling${when}.` : `Fast handling${when}: ${presetHelp(live.cart)}.`);
}
