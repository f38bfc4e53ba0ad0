// Hands each step's inputs to the menu, to a stopped game or to play.
import { Input } from "rdc-tetris/console";
import { Page, Rule, Setting } from "./contract";
import { game, isStopped } from "./engine/game";
import { restart, setPaused } from "./engine/lifecycle";
import { rules } from "./engine/modes";
import { play } from "./engine/play";
import { CALLOUT_MS } from "./engine/scoring";
import { findLongPresses, HARD_DROP, input } from "./input/inputs";
import { restartDelayOnResume } from "./input/repeat";
import { menu } from "./menu/state";
import { openMenu, stepMenu } from "./menu/navigation";
import { settings } from "./settings";

const LONG_PRESS_MS = 500;
/** For how long a console stands still while it erases flash. */
const ERASE_MS = 40;

export function control(): void {
  if (input.timing) findLongPresses(longPressMs());
  if (input.pressed & Input.Retry) {
    menu.page = Page.Closed;
    restart(game.mode, game.startingLevel);
  } else if (menu.page) {
    stepMenu();
  } else {
    const hasCommand = (input.pressed | input.tapped | input.becameLong) != 0;
    if (hasCommand && leavesGame()) return;
    if (!isStopped()) play();
    else if (game.menuIsDue) openMenu(Page.Main);
  }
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

function longPressMs(): i32 {
  const quick = (rules.flags & Rule.QuickLongPress) != 0 && !isStopped();
  return quick ? settings[Setting.LongPress] : LONG_PRESS_MS;
}

/** Pauses, resumes, opens the menu or restarts. True after the last two, which end the step. */
function leavesGame(): bool {
  if (!game.ending && (input.tapped & Input.Button4) | (input.pressed & Input.Pause)) {
    setPaused(!game.paused);
    restartDelayOnResume();
  }
  input.valid |= input.pressed;

  const longPress = isStopped() ? input.becameLong & input.valid : 0;
  if ((longPress & Input.Button3) | (input.pressed & Input.Menu)) {
    if (!(game.paused | game.ending)) setPaused(true);
    openMenu(Page.Main);
    return true;
  }
  const rematch = rules.flags & Rule.Linked ? input.tapped & input.valid : 0;
  if (game.ending && (longPress | rematch) & Input.Button4) {
    restart(game.mode, game.startingLevel);
    return true;
  }
  return false;
}
