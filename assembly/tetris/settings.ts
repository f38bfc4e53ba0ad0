import { Bytes, Shorts, Words } from "../console/arrays";
import { BUTTON_COUNT } from "../console/contract";
import { Setting, SETTING_COUNT } from "./contract";

// In the order of Setting: three times in milliseconds, then four switches.
export const LOWEST = changetype<Shorts>(memory.data<i16>([50, 17, 150, 0, 0, 0, 0]));
export const HIGHEST = changetype<Shorts>(memory.data<i16>([333, 150, 500, 1, 1, 1, 1]));
const DEFAULTS = changetype<Shorts>(memory.data<i16>([167, 33, 250, 1, 0, 0, 0]));

export const settings = changetype<Words>(memory.data(SETTING_COUNT * 4, 4));

/**
 * Which button, counted from 0, does each job. A job is numbered like the button that does it by
 * default. The map is always a permutation, so every job has a button of its own.
 */
export const buttonOfJob = changetype<Bytes>(memory.data(BUTTON_COUNT, 4));

export function restoreDefaults(): void {
  for (let setting = 0; setting < SETTING_COUNT; setting++) settings[setting] = DEFAULTS[setting];
  for (let job = 0; job < BUTTON_COUNT; job++) buttonOfJob[job] = job;
}

export function isSwitch(setting: Setting): bool {
  return setting >= Setting.Ghost;
}

/** Flips a switch, or moves a time by a sixtieth of a second, the unit that players know. */
export function adjustSetting(setting: Setting, direction: i32): void {
  const value = settings[setting];
  const sixtieths = (value * 3 + 25) / 50 + direction;
  const time = min(max((sixtieths * 50 + 1) / 3, LOWEST[setting]), HIGHEST[setting]);
  settings[setting] = isSwitch(setting) ? value ^ 1 : time;
}
