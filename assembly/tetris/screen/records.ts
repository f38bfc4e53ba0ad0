// How a mode's records are shown.
import { rules } from "../core/rules";
import { Keeps, Mode } from "../declared/modes";
import { HAS_TIMES, HAS_WINS } from "../declared/tables";
import { FORMAT, LABEL } from "../declared/words";
import { isRace } from "../parts/records";
import { Text } from "./text";

/** For the first of the present mode's records. */
export function bestLabel(): Text {
  return HAS_WINS && rules.keeps == Keeps.Wins ? LABEL.wins : LABEL.best;
}

export function recordFormat(mode: Mode, record: i32): Text {
  if (!record) return FORMAT.dash;
  return HAS_TIMES && isRace(mode) ? FORMAT.exactClock : FORMAT.number;
}
