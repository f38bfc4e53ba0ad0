// The present value of each setting of declared/settings.ts, as `settings[Setting.Ghost]`.
import { Words } from "rdc-tetris/console";
import { MAX_SETTINGS } from "./contract";
import { Setting, Unit } from "./declared/settings";
import { BUILT_SETTING_COUNT, BUILT_SETTINGS, builtSetting } from "./declared/tables";
import { putLeftOutDefaults, settingRow } from "./declared/tables";
import { resetButtonMap } from "./input/button-map";

/** One that this build lacks keeps the value that the save gave it, or else is UNKNOWN. */
export const settings = changetype<Words>(memory.data(MAX_SETTINGS * 4, 4));
export const UNKNOWN = -1;

export function isSettingBuilt(setting: Setting): bool {
  return ((BUILT_SETTINGS >> setting) & 1) != 0;
}

/** A value out of range gives the nearest in range. */
export function changeSetting(setting: Setting, value: i32): void {
  const row = settingRow(setting);
  settings[setting] = isSettingBuilt(setting) ? min(max(value, row.lowest), row.highest) : value;
}

/** As on a controller that has never saved. */
export function forgetSettings(): void {
  memory.fill(changetype<usize>(settings), <u8>UNKNOWN, MAX_SETTINGS * 4);
  putLeftOutDefaults(changetype<usize>(settings));
  restoreDefaults();
}

export function restoreDefaults(): void {
  for (let index = 0; index < BUILT_SETTING_COUNT; index++) {
    const setting = builtSetting(index);
    settings[setting] = settingRow(setting).usual;
  }
  resetButtonMap();
}

export function applyFastPreset(): void {
  for (let index = 0; index < BUILT_SETTING_COUNT; index++) {
    const setting = builtSetting(index);
    const fast = settingRow(setting).fast;
    if (fast >= 0) settings[setting] = fast;
  }
}

/** Flips a switch, or takes a number one step in the direction. */
export function adjustSetting(setting: Setting, direction: i32): void {
  const unit: Unit = settingRow(setting).unit;
  let value = settings[setting];
  if (unit == Unit.Switch) value ^= 1;
  else if (unit == Unit.Count) value += direction;
  else if (direction) value = msOf(sixtiethsOf(value) + direction);
  changeSetting(setting, value);
}

function sixtiethsOf(ms: i32): i32 {
  return (ms * 3 + 25) / 50;
}

function msOf(sixtieths: i32): i32 {
  return (sixtieths * 50 + 1) / 3;
}
