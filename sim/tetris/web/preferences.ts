// A cart's settings and button map, apart from its game and its records.
import { BUTTON_COUNT, MAX_SETTINGS } from "../contract.ts";
import type { Cart } from "../tetris-host.ts";

export interface Preferences {
  /** By Setting, with those that the cart only passes on; -1 where there is none. */
  settings: number[];
  /** By job. */
  buttons: number[];
}

export function preferencesOf({ exports }: Cart): Preferences {
  return {
    settings: Array.from({ length: MAX_SETTINGS }, (_, which) => exports.setting(which)),
    buttons: Array.from({ length: BUTTON_COUNT }, (_, job) => exports.buttonFor(job)),
  };
}

export function setPreferences({ exports }: Cart, { settings, buttons }: Preferences): void {
  settings.forEach((value, which) => value >= 0 && exports.setSetting(which, value));
  buttons.forEach((button, job) => exports.setButtonFor(job, button));
}

export function areSame(one: Preferences, other: Preferences): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** Theirs, with what has changed from `before` to `after`. A button map only makes sense whole. */
export function merge(theirs: Preferences, before: Preferences, after: Preferences): Preferences {
  return {
    settings: after.settings.map((value, which) =>
      value === before.settings[which] ? theirs.settings[which] : value,
    ),
    buttons: String(after.buttons) === String(before.buttons) ? theirs.buttons : after.buttons,
  };
}
