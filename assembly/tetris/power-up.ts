import { clearFields, Input, Report } from "rdc-tetris/console";
import { Page, Rule } from "./contract";
import { game } from "./engine/game";
import { beginGame } from "./engine/lifecycle";
import { rules } from "./engine/modes";
import { resetInputs } from "./input/inputs";
import { openMenu } from "./menu/navigation";
import { menu } from "./menu/state";
import { beginOthers } from "./others";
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
  if (!game.isSnapshot) game.menuAsks = 1;
  if (loaded != Loaded.Snapshot) game.nextSeed = seed;
  if (loaded <= Loaded.Finished) beginGame(game.mode, game.startingLevel);
  if (loaded <= Loaded.Finished || !(rules.flags & Rule.Opponent)) beginOthers();
  if (loaded == Loaded.StoredGame) game.paused = 1;
  if (loaded == Loaded.Dropped) {
    game.replacesDropped = 1;
    report(Report.GameDropped);
  }

  if (menu.page == Page.SelfTest || (held & SELF_TEST_BUTTONS) == SELF_TEST_BUTTONS) {
    game.paused = 1;
    openMenu(Page.SelfTest);
  }
  report(loaded ? Report.NewGame | Report.Loaded : Report.NewGame);
}
