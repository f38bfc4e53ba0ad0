import { clearFields } from "../console/arrays";
import { Input, Report } from "../console/contract";
import { Mode } from "./contract";
import { game } from "./engine/game";
import { beginGame, dealer } from "./engine/lifecycle";
import { RECORD_COUNT, records } from "./engine/records";
import { resetInputs } from "./input/inputs";
import { openMenu } from "./menu/navigation";
import { menu, Page } from "./menu/state";
import { report } from "./report";
import { Loaded, readBlock } from "./save/format";
import { forgetScreen } from "./screen/text";
import { restoreDefaults } from "./settings";

const SELF_TEST_BUTTONS = Input.Button1 | Input.Button8;

export function powerUp(seed: i32, held: i32): void {
  clearFields(game);
  clearFields(menu);
  resetInputs(held);
  forgetScreen();

  const loaded = readBlock();
  if (loaded == Loaded.Nothing) {
    restoreDefaults();
    records.clear(0, RECORD_COUNT);
    game.mode = Mode.Classic;
    game.startingLevel = 1;
  }
  if (loaded != Loaded.Snapshot) dealer.nextSeed = seed;
  if (loaded <= Loaded.Preferences) beginGame(game.mode, game.startingLevel);
  if (loaded == Loaded.StoredGame) game.paused = true;

  if (menu.page == Page.SelfTest || (held & SELF_TEST_BUTTONS) == SELF_TEST_BUTTONS) {
    game.paused = true;
    openMenu(Page.SelfTest);
  }
  report(loaded ? Report.NewGame | Report.Loaded : Report.NewGame);
}
