// Goes on with the saved game, or begins a new one.
import { clearFields, Input, Report } from "rdc-tetris/console";
import { Page } from "./contract";
import { game } from "./core/game";
import { rules } from "./core/rules";
import { beginGame, setPaused } from "./core/transitions";
import { Rule } from "./declared/modes";
import { resetInputs } from "./input/inputs";
import { openMenu } from "./menu/navigation";
import { menu } from "./menu/state";
import { resumeThinking } from "./parts/bot/advice";
import { beginOthers, OTHERS } from "./parts/others";
import { report } from "./report";
import { Loaded, readBlock } from "./save/format";
import { forgetScreen } from "./screen/boxes";

const SELF_TEST_BUTTONS = Input.Button1 | Input.Button8;

export function powerUp(seed: i32, held: i32): void {
  clearFields(game);
  clearFields(menu);
  resetInputs(held);
  forgetScreen();

  const loaded = readBlock();
  const dropped = game.dropped;
  const isNewGame = loaded <= Loaded.Preferences;
  if (!game.isSnapshot) menu.asksFirst = 1;
  if (loaded != Loaded.Snapshot) game.nextSeed = seed;
  if (isNewGame) beginGame(game.mode, game.startingLevel);
  else setPaused(game.paused != 0 || loaded == Loaded.StoredGame);
  if (rules.has(OTHERS) && (isNewGame || !rules.has(Rule.Opponent))) beginOthers();
  if (rules.has(Rule.Autopilot | Rule.Coach)) resumeThinking();
  game.dropped = dropped;
  if (dropped) report(Report.GameDropped);

  if (menu.page == Page.SelfTest || (held & SELF_TEST_BUTTONS) == SELF_TEST_BUTTONS) {
    setPaused(true);
    openMenu(Page.SelfTest);
  }
  report(loaded ? Report.NewGame | Report.Loaded : Report.NewGame);
}
