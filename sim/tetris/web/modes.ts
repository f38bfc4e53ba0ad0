// The modes as the page shows them, all from the cart's declarations.
import { Keeps, Mode, type Rule } from "../contract.ts";
import type { Cart } from "../tetris-host.ts";
import { scriptNameOf } from "../../console/names.ts";
import { exactClock, points } from "../../web/ui/figures.ts";
import { RELEASED_MODES } from "../released.ts";

/** These had the keys 1 to 6 first. Later modes follow in the order of their declarations. */
const FIRST = [Mode.Marathon, Mode.Sprint, Mode.Ultra, Mode.Classic, Mode.Arcade, Mode.Five];
const DIGITS = "1234567890";

export interface ListedMode {
  mode: Mode;
  /** The action that starts it. */
  action: string;
  title: string;
  help: string;
  keys: string[];
}

/** Those that are built. Each has the same key in every build. */
export function listedModes(cart: Cart): ListedMode[] {
  const { modes } = cart.declared;
  const all = [...new Set([...FIRST, ...modes.keys()])].map((mode, index) => {
    const { name, help } = modes[mode];
    // Stored keys know the usual modes by their bare names. A new one might be called "hard".
    const action = `${RELEASED_MODES.includes(name) ? "" : "mode:"}${scriptNameOf(name)}`;
    const keys = index < DIGITS.length ? [`Digit${DIGITS[index]}`] : [];
    return { mode, action, title: titleOf(cart, mode), help, keys };
  });
  return all.filter(({ mode }) => modes[mode].isBuilt);
}

/** Of the cart's game, unless another mode is given. */
export function titleOf({ declared, exports }: Cart, mode: Mode = exports.mode()): string {
  return declared.modes[mode].name.replace(/\B[A-Z]/g, " $&");
}

/** Whether the mode of a cart's game has the rule. */
export function hasRule({ declared, exports }: Cart, rule: Rule): boolean {
  return (declared.modes[exports.mode()].flags & rule) !== 0;
}

/** Empty if the mode has no record yet. */
export function bestOf({ declared, exports }: Cart, mode: Mode): string {
  const best = exports.recordOf(mode, 0);
  if (!best) return "";
  const { keeps } = declared.modes[mode];
  if (keeps === Keeps.Wins) return `Won ${points(best)}, up to level ${exports.recordOf(mode, 1)}`;
  return `Best ${keeps === Keeps.Times ? exactClock(best) : points(best)}`;
}
