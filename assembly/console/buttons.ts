import { Words } from "./arrays";
import { PIN_MASK } from "./contract";
import { Hooks } from "./hooks";

export const DEBOUNCE_MS = 10;

/**
 * The levels without bounce. An edge counts at once, and then its pin is deaf for DEBOUNCE_MS.
 * `edgeAt` has the time of the last edge for each set bit of `pins`, the lowest first.
 */
export function debounce(levels: i32, before: i32, pins: i32, edgeAt: Words, now: i32): i32 {
  for (let moved = (levels ^ before) & pins; moved; moved &= moved - 1) {
    const pin = moved & -moved;
    const slot = popcnt(pins & (pin - 1));
    if (<u32>(now - edgeAt[slot]) >= <u32>DEBOUNCE_MS) edgeAt[slot] = now;
    else levels ^= pin;
  }
  return levels;
}

class Levels {
  @lazy static held: i32 = 0;
  @lazy static before: i32 = 0;
  @lazy static now: i32 = DEBOUNCE_MS;
}

function readButtons(inputs: i32): void {
  const edgeAt = changetype<Words>(memory.data(popcnt(PIN_MASK) * 4, 4));
  Levels.before = Levels.held;
  Levels.held = debounce(inputs, Levels.held, PIN_MASK, edgeAt, ++Levels.now);
}

/** Input bits, without bounce. */
export class Buttons {
  @inline
  static get held(): i32 {
    if (Hooks.never) readButtons(0);
    return Levels.held;
  }

  /** In this step only. */
  @inline
  static get pressed(): i32 {
    return Buttons.held & ~Levels.before;
  }

  /** In this step only. */
  @inline
  static get released(): i32 {
    return Levels.before & ~Buttons.held;
  }

  /** The console does this before each step, unless the cart calls it anywhere itself. */
  static read(inputs: i32): void {
    readButtons(inputs);
  }
}
