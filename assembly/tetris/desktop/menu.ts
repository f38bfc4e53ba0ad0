// Where things are in the menu, so that a host can turn a click into the presses that do the same.
import { Page } from "../contract";
import { FAST_ROW, HAS_MODES, Item, MAIN_ROWS, menu, Outcome, VISIBLE_ROWS } from "../menu/state";
import { HUD_HEIGHT, MENU_ROW_HEIGHT } from "../screen/layout";

export function isMenuOpen(): bool {
  return menu.page != Page.Closed;
}

export function menuPage(): Page {
  return menu.page;
}

export function menuRow(): i32 {
  return menu.row;
}

/** The row that can be selected at a line of the screen, or -1. */
export function menuRowAt(y: i32): i32 {
  const slot = (y - HUD_HEIGHT) / MENU_ROW_HEIGHT;
  return y >= HUD_HEIGHT && slot < rowsInSight() ? menu.top + slot : -1;
}

function rowsInSight(): i32 {
  if (menu.page == Page.Main) return MAIN_ROWS;
  if (menu.page == Page.Settings) return VISIBLE_ROWS;
  return i32(HAS_MODES && menu.page == Page.Records);
}

/** Left and right change the selected row, or answer its question. Otherwise it is one to choose. */
export function menuRowHasValue(): bool {
  if (menu.page == Page.Main) return menu.row < Item.Start;
  if (menu.page == Page.Settings) return menu.row < FAST_ROW || menu.outcome == Outcome.Question;
  return menu.page == Page.Records;
}
