import { BUTTON_COUNT, Input } from "rdc-tetris/console";
import { Setting } from "../declared/settings";
import { restoreDefaults, settings } from "../settings";
import { giveButton } from "./button-map";
import { findLongPresses, input, readLevels, resetInputs } from "./inputs";

/** Plays one level a step, `#` for down, and gives the levels that counted. */
function counted(bit: i32, levels: string): string {
  let result = "";
  for (let step = 0; step < levels.length; step++) {
    readLevels(levels.charAt(step) == "#" ? bit : 0);
    result += input.held & bit ? "#" : ".";
  }
  return result;
}

/** Holds Button5 from step 1, and gives what came of it in which step. */
function gesture(downMs: i32): string {
  let result = "";
  for (let step = 1; step < 1200; step++) {
    readLevels(step <= downMs ? Input.Button5 : 0);
    findLongPresses(500);
    if (input.tapped) result += `short in ${step}`;
    if (input.becameLong) result += `long in ${step}`;
  }
  return result;
}

beforeEach(() => {
  restoreDefaults();
  settings[Setting.ExtraButtons] = 1;
  resetInputs(0);
});

describe("debouncing", () => {
  it("counts the first edge at once and the next 10 ms later, on every button", () => {
    for (let button = 0; button < BUTTON_COUNT; button++) {
      resetInputs(0);
      const raw = "#..........###########";
      const due = "##########..........##";
      expect(counted(1 << button, raw)).toBe(due);
    }
  });

  it("hides 8 ms of bounce on the press and on the release", () => {
    const raw = "..#.#..#.#########.#.##.#.........";
    const due = "..################................";
    expect(counted(Input.Button6, raw)).toBe(due);
  });

  it("times each button by itself", () => {
    readLevels(Input.Button6);
    readLevels(Input.Button2);
    expect(input.pressed).toBe(Input.Button2);
    expect(input.held).toBe(Input.Button2 | Input.Button6);
  });

  it("leaves direct actions alone", () => {
    expect(counted(Input.Left, "#.#.##..#")).toBe("#.#.##..#");
  });

  it("counts a button that was down at power-up only after a release", () => {
    resetInputs(Input.Button5);
    const raw = "####.#.#......####";
    const due = "..............####";
    expect(counted(Input.Button5, raw)).toBe(due);
  });

  it("works across the wrap of the step counter", () => {
    input.now = i32.MAX_VALUE - 4;
    expect(counted(Input.Button7, "#...........")).toBe("##########..");
  });
});

describe("a press", () => {
  it("is short if it is released in the step that would make it long", () => {
    expect(gesture(500)).toBe("short in 501");
  });

  it("becomes long once, and its release then does nothing", () => {
    expect(gesture(501)).toBe("long in 501");
    expect(gesture(1100)).toBe("long in 501");
  });

  it("does the job that its button is mapped to", () => {
    giveButton(4, 0);
    giveButton(0, 4);
    readLevels(Input.Button1);
    expect(input.pressed).toBe(Input.Button5);
  });
});
