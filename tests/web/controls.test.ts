// What keys and gamepads do, and what the page says of them, with no browser.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { controllerPicture } from "../../scripts/pictures/controller.ts";
import { Input, Mode, Page, Setting } from "../../sim/tetris/contract.ts";
import { keyGroupsOf } from "../../sim/tetris/web/actions.ts";
import { TetrisControls } from "../../sim/tetris/web/controls.ts";
import { describeGame } from "../../sim/tetris/web/words.ts";
import { KEY_GROUPS, PlainControls } from "../../sim/web/plain/controls.ts";
import { Options } from "../../sim/web/storage/options.ts";
import { newBrowser, Tab, useStorage } from "./tab.ts";

useStorage();

const textOf = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

function tetris(view, mode = Mode.Marathon) {
  const { live, cartStorage } = new Tab();
  const options = new Options(cartStorage, keyGroupsOf(live.cart), view);
  const controls = new TetrisControls(live, options);
  live.newGame(mode);
  const table = () => controls.rows().map(({ label, keys, pad }) => `${label}: ${keys} / ${pad}`);
  const open = (page) => {
    live.tap(Input.Menu);
    for (let ups = Page.SelfTest + 1 - page; ups > 0; ups--) live.tap(Input.Ccw);
    live.tap(Input.Hard);
    expect(live.cart.exports.menuPage()).toBe(page);
  };
  return { live, options, controls, table, open };
}

const plain = () => new PlainControls(new Options(new Tab().cartStorage, KEY_GROUPS, "controller"));

const onPad = (controls, name) => controls.actionOfPad(controls.pad.find((it) => it.name === name));

describe("the controller's layout", () => {
  // North, west, east and south of the left pad, and then of the right.
  const BUTTONS = [..."42318675"].map((number) => `button${number}`);
  const KEYS = "KeyW KeyA KeyD KeyS ArrowUp ArrowLeft ArrowRight ArrowDown".split(" ");
  const PAD = "D-pad ↑,D-pad ←,D-pad →,D-pad ↓,North,West,East,South".split(",");

  test.each([
    ["Tetris's Controller view", () => tetris("controller").controls],
    ["any cart", plain],
  ])("is that of the keys and the gamepad in %s", (_, make) => {
    const controls = make();
    expect(KEYS.map((code) => controls.actionOfKey(code))).toEqual(BUTTONS);
    expect(PAD.map((name) => onPad(controls, name))).toEqual(BUTTONS);
  });

  test("is the gamepad's in the Play view only where the menu asks for buttons", () => {
    const { controls, open } = tetris("play");
    expect(onPad(controls, "D-pad ←")).toBe("left");
    open(Page.Remap);
    expect(PAD.map((name) => onPad(controls, name))).toEqual(BUTTONS);
    expect(onPad(controls, "Start")).toBe("pause");
  });

  test("leaves a user's stored keys as they are", () => {
    const stored = JSON.parse(textOf("storage-1.json"))["rdc-tetris.keys"];
    newBrowser({ "rdc-tetris.keys": stored });
    const { controls, options } = tetris("controller");
    expect(options.bindings.keys).toMatchObject(JSON.parse(stored).data);
    const actions = ["KeyB", "KeyC", "KeyW"].map((code) => controls.actionOfKey(code));
    expect(actions).toEqual(["button1", "button4", "cw"]);
  });

  test("is in the README's picture, which `npm run pictures` makes", () => {
    expect(textOf("../../docs/images/controller.svg")).toBe(controllerPicture());
    expect(textOf("../../README.md")).toContain("docs/images/controller.svg");
  });
});

test("the handheld names every long press, by the button that has the job", () => {
  const { live, controls } = tetris("controller", Mode.Classic);
  expect(controls.longPresses()).toEqual(["Hold 4: replace piece", "Hold 5: hard drop"]);
  live.tap(Input.Pause);
  expect(controls.longPresses()).toEqual(["Hold 3: menu"]);
  live.tap(Input.Pause);
  while (live.phase !== "over") live.tap(Input.Hard);
  expect(controls.buttonLabels().slice(2, 4)).toEqual(["hold: menu", "hold: retry"]);
  live.cart.exports.setButtonFor(3, 7);
  live.cart.exports.setButtonFor(7, 3);
  expect(controls.longPresses()).toEqual(["Hold 3: menu", "Hold 8: retry"]);
});

describe("the table of controls", () => {
  test.each([
    ["play", Page.Remap, "Choose a button: 1 to 8 / both pads", "Cancel: Esc / Start"],
    ["play", Page.SelfTest, "Test a button: 1 to 8 / both pads", "Back: Esc / Start"],
    ["play", Page.Records, "Other mode: ←,→ / D-pad ↔", "Back: Esc / East"],
    ["controller", Page.Remap, "Choose a button: 1 to 8 / both pads", "Cancel: wait 10 s / Start"],
    ["controller", Page.SelfTest, "Test a button: 1 to 8 / both pads", "Back: hold 4 / D-pad ↑"],
    ["controller", Page.Records, "Other mode: 6,7 / West East", "Back: 4 / D-pad ↑"],
  ])("in the %s view fits page %i of the menu", (view, page, ...rows) => {
    const { open, table } = tetris(view);
    open(page);
    expect(table()).toEqual(rows);
  });

  test("says when Five's R replaces and when it restarts, and that Select always restarts", () => {
    const { live, controls, table } = tetris("play", Mode.Five);
    expect(table()).toContain("Replace piece: C,Shift,R in play / West");
    expect(table()).toContain("Restart: R if stopped / Select");
    expect([controls.actionOfKey("KeyR"), onPad(controls, "Select")]).toEqual(["hold", "retry"]);
    live.tap(Input.Pause);
    expect(controls.actionOfKey("KeyR")).toBe("retry");
  });

  test("knows the extra buttons, the demo and Link's rematch", () => {
    const { live, table } = tetris("controller", Mode.Link);
    expect(table()).toContain("Restart, when over: tap 4 / D-pad ↑");
    live.cart.exports.setSetting(Setting.ExtraButtons, 1);
    expect(table()).toContain("Hard drop: 8 / North");
    live.newGame(Mode.Demo);
    expect(table()[0]).toBe("Menu, in the demo: 1 to 8 / both pads");
  });
});

test.each([
  ["save", "KeyW", "In the Controller view it is Button 4, not Save."],
  ["save", "Digit3", "In the Controller view it is Button 3, not Save."],
  ["button1", "KeyK", "In the Controller view it is Button 1, not Save."],
  ["save", "KeyJ", ""],
  ["button1", "KeyJ", ""],
])("the key editor's warning for %s on %s", (action, code, warning) => {
  expect(tetris("play").options.bindings.warningFor(action, code)).toBe(warning);
});

test("Link is not called paused while it seeks", () => {
  const { live } = tetris("play", Mode.Link);
  expect(describeGame(live.cart)).toContain("Link, waiting");
  live.tap(Input.Pause);
  expect(describeGame(live.cart)).toContain("Link, paused");
});
