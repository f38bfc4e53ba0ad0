// Hands each millisecond's inputs to the menu, or else to the game's state machine.
import { Input } from "rdc-tetris/console";
import { Page } from "./contract";
import { game, isStopped } from "./core/game";
import { rules } from "./core/rules";
import { restart } from "./core/transitions";
import { updateGame } from "./core/update-game";
import { Rule } from "./declared/modes";
import { Setting } from "./declared/settings";
import { findLongPresses, HARD_DROP, input, readLevels } from "./input/inputs";
import { enterMenu, stepMenu } from "./menu/navigation";
import { menu } from "./menu/state";
import { CALLOUT_MS } from "./parts/callouts";
import { OTHERS, stepOthers } from "./parts/others";
import { settings } from "./settings";

const LONG_PRESS_MS = 500;
/** For how long a console stands still while it erases flash. */
const ERASE_MS = 40;

export function runMillisecond(levels: i32): void {
  readLevels(levels);
  if (input.timing) findLongPresses(longPressMs());

  if (input.pressed & (Input.Retry | Input.Menu)) useDesktopKey();
  else if (menu.page) stepMenu();
  else updateGame();

  if (rules.has(OTHERS)) stepOthers();
}

/** Retry and Menu are keys of a desktop, which work in any state. */
function useDesktopKey(): void {
  if (input.pressed & Input.Retry) {
    menu.page = Page.Closed;
    restart(game.mode, game.startingLevel);
  } else if (menu.page) stepMenu();
  else enterMenu();
}

function longPressMs(): i32 {
  const isQuick = rules.has(Rule.QuickLongPress) && !isStopped();
  return isQuick ? settings[Setting.LongPress] : LONG_PRESS_MS;
}

/** False at a moment when no one would notice an erase. */
export function isSteering(): bool {
  // Each press in Settings is saved, and a run of them should cost the flash one erase.
  if (menu.page == Page.Settings) return menu.adjustingMs != 0;
  if (isStopped() || max(game.flashMs, game.countdownMs) >= ERASE_MS) return false;
  // With no flash to wait for, the best moment is when rows have just gone and the hands are still.
  const hasJustCleared = game.calloutMs == CALLOUT_MS;
  return !hasJustCleared || (input.held & ~(HARD_DROP | Input.Button5)) != 0;
}
