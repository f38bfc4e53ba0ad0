// What a desktop offers beyond the inputs.
import { Mode, Setting } from "../contract";
import { game } from "../engine/game";
import { restart } from "../engine/lifecycle";
import { menu, Page } from "../menu/state";
import { takeReport } from "../report";
import { readPreferences } from "../save/format";
import { forgetScreen } from "../screen/text";
import { HIGHEST, LOWEST, settings } from "../settings";

/** Begins a game at the present starting level, and reports as `step` does. */
export function newGame(mode: Mode): i32 {
  menu.page = Page.Closed;
  restart(mode, game.startingLevel);
  return takeReport();
}

/** Takes the settings, button map and records from a block that `save` wrote; the game stays. */
export function loadPreferences(): void {
  readPreferences();
  forgetScreen();
}

/** False for a value out of the setting's range. */
export function setSetting(which: Setting, value: i32): bool {
  if (value < LOWEST[which] || value > HIGHEST[which]) return false;
  settings[which] = value;
  forgetScreen();
  return true;
}

/** Makes the next `draw` paint the whole screen. */
export function repaint(): void {
  forgetScreen();
}
