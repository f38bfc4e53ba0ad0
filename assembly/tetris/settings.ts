// The present value of each setting of declared/settings.ts.
import { Words } from "rdc-tetris/console";
import { Setting, SETTING_COUNT, SETTING_TABLE, Unit } from "./contract";
import { resetButtonMap } from "./input/button-map";

/** What the cart keeps of a SettingDeclaration. */
@unmanaged
export class SettingRow {
  label: u16;
  help: u16;
  lowest: u16;
  highest: u16;
  usual: u16;
  fast: i16;
  needs: u16;
  unit: u16;
}
const ROWS = rowsOf<SettingRow>(SETTING_TABLE);

export const settings = changetype<Words>(memory.data(SETTING_COUNT * 4, 4));

export function rowOf(setting: Setting): SettingRow {
  return changetype<SettingRow>(ROWS + setting * offsetof<SettingRow>());
}

/** A value out of range gives the nearest in range. */
export function changeSetting(setting: Setting, value: i32): void {
  const row = rowOf(setting);
  settings[setting] = min(max(value, <i32>row.lowest), <i32>row.highest);
}

export function restoreDefaults(): void {
  for (let setting = 0; setting < SETTING_COUNT; setting++) {
    settings[setting] = rowOf(setting).usual;
  }
  resetButtonMap();
}

export function applyFastPreset(): void {
  for (let setting = 0; setting < SETTING_COUNT; setting++) {
    const fast = rowOf(setting).fast;
    if (fast >= 0) settings[setting] = fast;
  }
}

/** Flips a switch, or takes a number one step in the direction. */
export function adjustSetting(setting: Setting, direction: i32): void {
  const unit: Unit = rowOf(setting).unit;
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
