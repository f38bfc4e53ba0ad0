// What the inputs do in the menu. Direct actions work like the buttons of the same job.
import { BUTTON_MASK, Input, Report } from "../../console/contract";
import { MAX_STARTING_LEVEL, MODE_COUNT } from "../contract";
import { game, requestSave } from "../engine/game";
import { restart } from "../engine/lifecycle";
import { hasLevels } from "../engine/modes";
import { ANTICLOCKWISE, CLOCKWISE, directionOf, ignoreHeldInputs, input } from "../input/inputs";
import { LEFT, RIGHT, voidGestures } from "../input/inputs";
import { report } from "../report";
import { adjustSetting, isSwitch, restoreDefaults } from "../settings";
import { applyRemap, beginRemap, REMAPPED_JOBS, tryAnswer } from "./remap";
import { DEFAULTS_ROW, Item, MAIN_ITEMS, menu, Page } from "./state";

const REMAP_TIMEOUT_MS = 10_000;

export function openMenu(page: Page): void {
  menu.mode = game.mode;
  menu.level = game.startingLevel;
  turnTo(page);
}

function turnTo(page: Page): void {
  menu.page = page;
  menu.row = 0;
  menu.idleMs = 0;
  beginRemap();
  voidGestures();
  report(Report.MenuKey);
}

function goBack(): void {
  const from = menu.page;
  turnTo(from == Page.Main ? Page.Closed : Page.Main);
  menu.row = Item.Records + from - Page.Records;
  // What is still down was meant for the page just left.
  if (from >= Page.Remap) ignoreHeldInputs();
}

export function stepMenu(): void {
  const buttons = input.debounced & BUTTON_MASK;
  const changedButtons = buttons ^ menu.buttons;
  menu.buttons = buttons;

  if (input.pressed & (Input.Pause | Input.Menu)) {
    goBack();
  } else if (menu.page == Page.SelfTest) {
    // A short press must only light its box.
    if (changedButtons) report(Report.Redraw);
    if (input.becameLong & Input.Button4) goBack();
  } else if (menu.page == Page.Remap) {
    stepRemap(changedButtons & buttons);
  } else if (input.tapped & Input.Button4) {
    goBack();
  } else if (input.pressed) {
    stepList();
  }
}

function stepRemap(pressedButtons: i32): void {
  if (pressedButtons && tryAnswer(menu.row, ctz(pressedButtons))) {
    menu.idleMs = 0;
    report(Report.MenuKey);
    if (++menu.row < REMAPPED_JOBS) return;
    applyRemap();
    requestSave();
    goBack();
  } else if (++menu.idleMs >= REMAP_TIMEOUT_MS) {
    goBack();
  }
}

function stepList(): void {
  const down = directionOf(input.pressed, ANTICLOCKWISE, CLOCKWISE | Input.Soft);
  const change = directionOf(input.pressed, LEFT, RIGHT);
  const chosen = (input.pressed & (Input.Button5 | Input.Hard)) != 0;
  if (!(down | change | (<i32>chosen))) return;
  report(Report.MenuKey);

  if (menu.page == Page.Records) {
    menu.mode = wrap(menu.mode + change + down, MODE_COUNT);
  } else if (down) {
    menu.row = wrap(menu.row + down, menu.page == Page.Main ? MAIN_ITEMS : DEFAULTS_ROW + 1);
  } else if (menu.page == Page.Settings) {
    useSetting(change, chosen);
  } else if (chosen) {
    chooseItem();
  } else if (menu.row == Item.Mode) {
    menu.mode = wrap(menu.mode + change, MODE_COUNT);
  } else if (menu.row == Item.Level && hasLevels(menu.mode)) {
    menu.level = wrap(menu.level - 1 + change, MAX_STARTING_LEVEL) + 1;
  }
}

function chooseItem(): void {
  if (menu.row > Item.Start) {
    turnTo(Page.Records + menu.row - Item.Records);
  } else {
    menu.page = Page.Closed;
    restart(menu.mode, menu.level);
  }
}

function useSetting(change: i32, chosen: bool): void {
  if (menu.row == DEFAULTS_ROW) {
    if (!chosen) return;
    restoreDefaults();
    ignoreHeldInputs();
  } else {
    if (!change && !isSwitch(menu.row)) return;
    adjustSetting(menu.row, change);
  }
  requestSave();
}

function wrap(value: i32, count: i32): i32 {
  return (value + count) % count;
}
