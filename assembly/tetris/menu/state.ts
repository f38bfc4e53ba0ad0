import { Page } from "../contract";
import { Mode } from "../declared/modes";
import { BUILT_MODES, BUILT_SETTING_COUNT, HAS_LEVELS } from "../declared/tables";

export const HAS_MODES = popcnt(BUILT_MODES) > 1;

/** The main page's rows. */
export enum Item {
  // A row with nothing to choose from is left out, and gets a number that no row has.
  Mode = HAS_MODES ? 0 : -2,
  Level = HAS_LEVELS ? i32(HAS_MODES) : -3,
  Start = i32(HAS_MODES) + i32(HAS_LEVELS),
  Records = Start + 1,
  Settings = Start + 2,
  Remap = Start + 3,
  SelfTest = Start + 4,
}
export const MAIN_ROWS = Item.SelfTest + 1;

/** The settings page has a row for each setting that is built, and then these. */
export const FAST_ROW = BUILT_SETTING_COUNT;
export const SETTINGS_ROWS = FAST_ROW + 2;

export const VISIBLE_ROWS = 8;

/** What the last press led to. The page says so until the next one. */
export enum Outcome {
  None,
  Remapped,
  Cancelled,
  /** The selected row would replace settings, and waits for a yes. */
  Question,
}

@unmanaged
class Menu {
  page: Page;
  row: i32;
  /** The first row in sight. */
  top: i32;
  /** The mode and level of the game that Start would begin. */
  mode: Mode;
  level: i32;
  /** The mode whose records are shown. */
  browsed: Mode;
  outcome: Outcome;
  /** Fast preset and Defaults ask first. It is saved, as a game recorded before they did has 0. */
  asksFirst: i32;
  /** Since the last press. */
  idleMs: i32;
  /** Counts down from the last change of a setting. */
  adjustingMs: i32;
  /** The physical buttons that were down in the step before. */
  buttons: i32;
  /** Counts the pages turned. Any of them may have changed how the game looks. */
  turns: i32;
  /** For desktop/set-up.ts: `setSetting` has been given the drop guard since power-up. */
  guardWasSet: i32;
}

export const menu = changetype<Menu>(memory.data(offsetof<Menu>(), 4));
