// The bot plays the player's game, slowly enough to be followed.
import { Input } from "rdc-tetris/console";
import { hardDrop } from "../../core/drop";
import { game } from "../../core/game";
import { tryMove } from "../../core/piece";
import { tryTurn } from "../../core/rotate";
import { restart, setPaused } from "../../core/transitions";
import { Mode } from "../../declared/modes";
import { BUILT_MODES, FIRST_MODE } from "../../declared/tables";
import { input } from "../../input/inputs";
import { advise, hasAdvice } from "./advice";
import { plan } from "./search";
import { columnOf } from "../board-queries";

const MOVE_EVERY_MS = 36;
/** With the flashes of its clears, this makes three pieces a second. */
const EARLIEST_DROP_MS = 8 * MOVE_EVERY_MS;

export function stepDemo(): void {
  if (input.counted & ~(Input.Pause | Input.Menu)) {
    restart(BUILT_MODES & (1 << Mode.Marathon) ? Mode.Marathon : FIRST_MODE, 1);
    setPaused(true);
    game.menuIsDue = 1;
  } else if (game.piece) {
    steer();
  }
}

function steer(): void {
  // A demo may run for days, and a save each minute would wear the flash out.
  game.savedAtMs = game.playedMs;
  const isReady = hasAdvice();
  advise();
  if (!isReady || game.advisedMs % MOVE_EVERY_MS) return;
  const turns = (plan.rotation - game.rotation) & 3;
  const columns = plan.x - columnOf(game.place);
  if (turns && tryTurn(turns == 3 ? -1 : 1)) return;
  if (columns && tryMove(columns < 0 ? -1 : 1, 0)) return;
  if (game.advisedMs >= EARLIEST_DROP_MS) hardDrop();
}
