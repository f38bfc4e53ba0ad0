import { Mode, SETTING_COUNT } from "../contract";

export enum Page {
  Closed,
  Main,
  // These are in the order of their items on the main page.
  Records,
  Settings,
  Remap,
  SelfTest,
}

export enum Item {
  Mode,
  Level,
  Start,
  Records,
  Settings,
  Remap,
  SelfTest,
}
export const MAIN_ITEMS = Item.SelfTest + 1;

/** The settings page has a row for each Setting, and then this one. */
export const DEFAULTS_ROW = SETTING_COUNT;

@unmanaged
class Menu {
  page: Page;
  row: i32;
  /** The mode and level of the game that Start would begin. */
  mode: Mode;
  level: i32;
  /** Since the last press. */
  idleMs: i32;
  /** The physical buttons that were down in the step before. */
  buttons: i32;
}

export const menu = changetype<Menu>(memory.data(offsetof<Menu>(), 4));
