// What the inputs do in the menu. Direct actions work like the buttons of the same job.
import { BUTTON_MASK, Input, Report } from "rdc-tetris/console";
import { MAX_MODES, Page } from "../contract";
import { game, requestSave } from "../core/game";
import { restart, togglePause } from "../core/transitions";
import { Mode } from "../declared/modes";
import { BUILT_MODES, builtSetting, HAS_LEVELS, modeRow } from "../declared/tables";
import { MODES_WITH_RECORDS } from "../declared/tables";
import { ANTICLOCKWISE, CLOCKWISE, directionOf, ignoreHeldInputs, input } from "../input/inputs";
import { LEFT, RIGHT, voidGestures } from "../input/inputs";
import { report } from "../report";
import { adjustSetting, applyFastPreset, restoreDefaults, settings } from "../settings";
import { applyRemap, beginRemap, REMAPPED_JOBS, tryAnswer } from "./remap";
import { FAST_ROW, HAS_MODES, Item, MAIN_ROWS, menu, Outcome, SETTINGS_ROWS } from "./state";
import { VISIBLE_ROWS } from "./state";

const REMAP_TIMEOUT_MS = 10_000;
/** A setting that has just changed is likely to change again within this time. */
const ADJUSTING_MS = 1000;

/** From any state of the game. One that is running pauses. */
export function enterMenu(): void {
  if (!game.paused) togglePause();
  openMenu(Page.Main);
}

export function openMenu(page: Page): void {
  game.menuIsDue = 0;
  menu.mode = game.mode;
  menu.level = game.startingLevel;
  turnTo(page);
}

function turnTo(page: Page): void {
  menu.page = page;
  menu.row = menu.top = menu.idleMs = 0;
  menu.browsed = nextMode(MODES_WITH_RECORDS, menu.mode - 1, 1);
  menu.outcome = Outcome.None;
  menu.turns++;
  beginRemap();
  voidGestures();
  report(Report.MenuKey);
}

function goBack(): void {
  const from = menu.page;
  turnTo(from == Page.Main ? Page.Closed : Page.Main);
  menu.row = Item.Records + from - Page.Records;
  if (from == Page.Remap) menu.outcome = Outcome.Cancelled;
  // What is still down was meant for the page just left.
  if (from >= Page.Remap) ignoreHeldInputs();
}

export function stepMenu(): void {
  const buttons = input.debounced & BUTTON_MASK;
  const changedButtons = buttons ^ menu.buttons;
  menu.buttons = buttons;
  if (menu.adjustingMs) menu.adjustingMs--;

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
    menu.outcome = Outcome.Remapped;
  } else if (++menu.idleMs >= REMAP_TIMEOUT_MS) {
    goBack();
  }
}

function stepList(): void {
  const down = directionOf(input.pressed, ANTICLOCKWISE, CLOCKWISE | Input.Soft);
  const change = directionOf(input.pressed, LEFT, RIGHT);
  const chosen = (input.pressed & (Input.Button5 | Input.Hard)) != 0;
  if (!(down | change | i32(chosen))) return;
  report(Report.MenuKey);
  const agreed = menu.outcome == Outcome.Question && change > 0;
  menu.outcome = Outcome.None;

  if (menu.page == Page.Records) {
    menu.browsed = nextMode(MODES_WITH_RECORDS, menu.browsed, change ? change : down);
  } else if (down) select(down);
  else if (menu.page == Page.Settings) useSettingsRow(change, chosen, agreed);
  else if (menu.row < Item.Start) changeItem(change);
  else if (chosen) chooseItem();
}

/** The next in a direction, among those whose bits are set. */
function nextMode(among: i32, from: Mode, direction: i32): Mode {
  let mode = from;
  do mode = wrap(mode + direction, MAX_MODES);
  while (!((among >> mode) & 1));
  return mode;
}

/** Scrolls only to a row that is out of sight, so that a clicked row stays under the pointer. */
function select(direction: i32): void {
  const rows = menu.page == Page.Main ? MAIN_ROWS : SETTINGS_ROWS;
  menu.row = wrap(menu.row + direction, rows);
  menu.top = max(min(menu.top, menu.row), menu.row + 1 - VISIBLE_ROWS);
}

function changeItem(change: i32): void {
  if (HAS_LEVELS && menu.row == Item.Level) {
    menu.level = wrap(menu.level - 1 + change, modeRow(menu.mode).levels) + 1;
  } else if (HAS_MODES && change) {
    menu.mode = nextMode(BUILT_MODES, menu.mode, change);
    menu.level = menu.mode == game.mode ? game.startingLevel : 1;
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

/** The yes is another button than the one that asks, so that pressing twice loses nothing. */
function useSettingsRow(change: i32, chosen: bool, agreed: bool): void {
  if (menu.row < FAST_ROW) {
    const setting = builtSetting(menu.row);
    const before = settings[setting];
    adjustSetting(setting, change);
    if (settings[setting] == before) return;
    menu.adjustingMs = ADJUSTING_MS;
  } else if (menu.asksFirst ? !agreed : !chosen) {
    if (chosen) menu.outcome = Outcome.Question;
    return;
  } else if (menu.row == FAST_ROW) {
    applyFastPreset();
  } else {
    restoreDefaults();
    ignoreHeldInputs();
  }
  requestSave();
}

function wrap(value: i32, count: i32): i32 {
  return (value + count) % count;
}
