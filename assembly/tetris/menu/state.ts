import { Mode, Page, SETTING_COUNT } from "../contract";

/** The main page's rows. */
export enum Item {
  Mode,
  Level,
  Start,
  Records,
  Settings,
  Remap,
  SelfTest,
}
export const MAIN_ROWS = Item.SelfTest + 1;

/** The settings page has a row for each Setting, and then these. */
export const FAST_ROW = SETTING_COUNT;
export const DEFAULTS_ROW = FAST_ROW + 1;
export const SETTINGS_ROWS = DEFAULTS_ROW + 1;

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
