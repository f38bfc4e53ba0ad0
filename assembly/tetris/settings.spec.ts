import { BUTTON_COUNT } from "rdc-tetris/console";
import { Setting, SETTING_COUNT } from "./declared/settings";
import { buttonMap, buttonOf } from "./input/button-map";
import { adjustSetting, restoreDefaults, settings } from "./settings";

function adjustOften(setting: Setting, direction: i32): i32 {
  for (let times = 0; times < 40; times++) adjustSetting(setting, direction);
  return settings[setting];
}

function expectTime(setting: Setting, lowest: i32, usual: i32, highest: i32): void {
  expect(adjustOften(setting, -1)).toBe(lowest);
  const upwards = [lowest];
  while (settings[setting] < highest) {
    adjustSetting(setting, 1);
    expect(settings[setting]).toBeGreaterThan(upwards[upwards.length - 1]);
    upwards.push(settings[setting]);
  }
  expect(upwards.includes(usual)).toBeTruthy("the default can be reached again");
  expect(adjustOften(setting, 1)).toBe(highest);
  while (upwards.length) {
    expect(settings[setting]).toBe(upwards.pop());
    adjustSetting(setting, -1);
  }
}

describe("settings", () => {
  beforeEach(restoreDefaults);

  it("go back to their defaults, with the button map", () => {
    for (let setting = 0; setting < SETTING_COUNT; setting++) adjustSetting(setting, 1);
    buttonMap.digits = 0;
    restoreDefaults();
    const defaults = [167, 33, 250, 1, 0, 0, 0, 33, 150, 2, 0, 100, 0];
    for (let setting = 0; setting < defaults.length; setting++) {
      expect(settings[setting]).toBe(defaults[setting]);
    }
    for (let job = 0; job < BUTTON_COUNT; job++) expect(buttonOf(job)).toBe(job);
  });

  it("step the repeat delay", () => expectTime(Setting.RepeatDelay, 17, 167, 333));
  it("step the repeat rate", () => expectTime(Setting.RepeatRate, 0, 33, 150));
  it("step the long press", () => expectTime(Setting.LongPress, 150, 250, 500));

  it("step the soft drop", () => expectTime(Setting.SoftDrop, 0, 33, 100));
  it("step the clear delay", () => expectTime(Setting.ClearDelay, 0, 150, 150));
  it("step the previews", () => expectTime(Setting.Previews, 0, 2, 5));
  it("step the drop guard", () => expectTime(Setting.DropGuard, 0, 100, 200));

  it("flip a switch in either direction", () => {
    for (let setting = <i32>Setting.Ghost; setting <= Setting.Patterns; setting++) {
      const before = settings[setting];
      adjustSetting(setting, -1);
      expect(settings[setting]).toBe(1 - before);
      adjustSetting(setting, 1);
      expect(settings[setting]).toBe(before);
    }
  });
});
