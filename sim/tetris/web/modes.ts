// The modes as the page shows them, all from their declarations.
import { Keeps, Mode, MODE_TABLE, type Rule } from "../contract.ts";
import type { Cart } from "../tetris-host.ts";
import { exactClock, points } from "../../web/ui/figures.ts";
import { MODES } from "../names.ts";

/** These had the keys 1 to 6 first. Later modes follow in the order of their declarations. */
const FIRST = [Mode.Marathon, Mode.Sprint, Mode.Ultra, Mode.Classic, Mode.Arcade, Mode.Five];
const DIGITS = "1234567890";

export interface ListedMode {
  mode: Mode;
  /** As in scripts. It is also the action that starts the mode. */
  name: string;
  title: string;
  help: string;
  keys: string[];
}

export const LISTED_MODES: readonly ListedMode[] = [...new Set([...FIRST, ...MODES.values()])].map(
  (mode, index) => ({
    mode,
    name: [...MODES.keys()][mode],
    title: titleOf(mode),
    help: MODE_TABLE.rows[mode].help,
    keys: index < DIGITS.length ? [`Digit${DIGITS[index]}`] : [],
  }),
);

export function titleOf(mode: Mode): string {
  return Mode[mode].replace(/\B[A-Z]/g, " $&");
}

/** Whether the mode of a cart's game has the rule. */
export function hasRule({ exports }: Cart, rule: Rule): boolean {
  return (MODE_TABLE.rows[exports.mode()].flags & rule) !== 0;
}

/** Empty if the mode has no record yet. */
export function bestOf({ exports }: Cart, mode: Mode): string {
  const best = exports.recordOf(mode, 0);
  if (!best) return "";
  const { keeps } = MODE_TABLE.rows[mode];
  if (keeps === Keeps.Wins) return `Won ${points(best)}, up to level ${exports.recordOf(mode, 1)}`;
  return `Best ${keeps === Keeps.Times ? exactClock(best) : points(best)}`;
}
