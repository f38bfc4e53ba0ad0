import { BUTTON_COUNT } from "../console/contract";
import { Setting, SETTING_COUNT } from "./contract";
import { adjustSetting, buttonOfJob, restoreDefaults, settings } from "./settings";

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
    buttonOfJob.fill(0, BUTTON_COUNT, 3);
    restoreDefaults();
    const defaults = [167, 33, 250, 1, 0, 0, 0];
    for (let setting = 0; setting < SETTING_COUNT; setting++) {
      expect(settings[setting]).toBe(defaults[setting]);
    }
    for (let job = 0; job < BUTTON_COUNT; job++) expect(buttonOfJob[job]).toBe(job);
  });

  it("step the repeat delay", () => expectTime(Setting.RepeatDelay, 50, 167, 333));
  it("step the repeat rate", () => expectTime(Setting.RepeatRate, 17, 33, 150));
  it("step the long press", () => expectTime(Setting.LongPress, 150, 250, 500));

  it("flip a switch in either direction", () => {
    for (let setting = <i32>Setting.Ghost; setting < SETTING_COUNT; setting++) {
      const before = settings[setting];
      adjustSetting(setting, -1);
      expect(settings[setting]).toBe(1 - before);
      adjustSetting(setting, 1);
      expect(settings[setting]).toBe(before);
    }
  });
});
