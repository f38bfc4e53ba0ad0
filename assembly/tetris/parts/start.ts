// Holds the first piece back: for a countdown, or until the player drops it.
import { Input, Report } from "rdc-tetris/console";
import { GameReport } from "../contract";
import { steer } from "../core/falling";
import { game } from "../core/game";
import { rules } from "../core/rules";
import { Rule } from "../declared/modes";
import { BUILT_RULES } from "../declared/tables";
import { HARD_DROP, input } from "../input/inputs";
import { report } from "../report";
import { chargeRepeat } from "./repeat";

const DELAYED_START = Rule.Waits | Rule.Timed | Rule.Linked;

export function isHeldBack(): bool {
  return (BUILT_RULES & DELAYED_START) != 0 && (game.countdownMs | game.waiting) != 0;
}

/** True if that took up this millisecond. */
export function waitsToStart(): bool {
  if (game.countdownMs) {
    if (rules.has(Rule.Repeat)) chargeRepeat();
    if (--game.countdownMs % 1000 == 0) report(GameReport.Tick);
    return true;
  }
  if (!game.waiting || startsNow()) return false;
  steer();
  return true;
}

/** The input that starts a waiting game does nothing else. */
function startsNow(): bool {
  const starters = input.pressed & (Input.Button5 | Input.Soft | Input.Click | HARD_DROP);
  if (!starters) return false;
  input.pressed &= ~starters;
  input.valid &= ~starters;
  game.waiting = 0;
  report(Report.Resume);
  return true;
}
