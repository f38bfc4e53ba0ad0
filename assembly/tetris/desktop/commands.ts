// What a desktop offers beyond the inputs.
import { BUTTON_COUNT } from "rdc-tetris/console";
import { Page } from "../contract";
import { game } from "../core/game";
import { isModeBuilt, rules } from "../core/rules";
import { restart } from "../core/transitions";
import { Mode } from "../declared/modes";
import { Setting } from "../declared/settings";
import { settingRow } from "../declared/tables";
import { buttonOf, giveButton } from "../input/button-map";
import { menu } from "../menu/state";
import { beginOthers, OTHERS } from "../parts/others";
import { putRecord } from "../parts/records";
import { takeReport } from "../report";
import { beginReading } from "../save/block";
import { readPreferences } from "../save/format";
import { forgetScreen } from "../screen/boxes";
import { hints } from "../screen/margins";
import { applyFastPreset, isSettingBuilt, settings } from "../settings";

/** Begins a game, and reports as `step` does. Only the present mode keeps its starting level. */
export function newGame(mode: Mode): i32 {
  if (!isModeBuilt(mode)) return 0;
  menu.page = Page.Closed;
  restart(mode, mode == game.mode ? game.startingLevel : 1);
  if (rules.has(OTHERS)) beginOthers();
  return takeReport();
}

/** The game in play will set no record. */
export function forgoRecord(): void {
  game.unranked = 1;
}

/** Takes the settings, button map and records from a block that `save` wrote; the game stays. */
export function loadPreferences(): void {
  const format = beginReading();
  if (format) readPreferences(format);
  menu.asksFirst = 1;
  forgetScreen();
}

/** False for a value out of the setting's range. */
export function setSetting(which: Setting, value: i32): bool {
  const row = settingRow(which);
  if (isSettingBuilt(which) && (value < row.lowest || value > row.highest)) return false;
  settings[which] = value;
  if (which == Setting.DropGuard) menu.guardWasSet = 1;
  forgetScreen();
  return true;
}

export function useFastPreset(): void {
  applyFastPreset();
  forgetScreen();
}

/** The job that had the button gets this job's old one. */
export function setButtonFor(job: i32, button: i32): void {
  for (let other = 0; other < BUTTON_COUNT; other++) {
    if (buttonOf(other) == button) giveButton(other, buttonOf(job));
  }
  giveButton(job, button);
  forgetScreen();
}

export function setRecord(mode: Mode, place: i32, value: i32): void {
  putRecord(mode, place, value);
  forgetScreen();
}

/** Whether the margins have hints that name buttons. It lasts through `start`. */
export function showButtonHints(shown: bool): void {
  if (hints.hidesButtons == i32(shown)) forgetScreen();
  hints.hidesButtons = i32(!shown);
}

/** Makes the next `draw` paint the whole screen. */
export function repaint(): void {
  forgetScreen();
}
