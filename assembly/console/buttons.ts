import { Words } from "./arrays";
import { PIN_MASK } from "./contract";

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

/** Input bits, debounced. Call `read` first in each step. */
export class Buttons {
  @lazy static held: i32 = 0;
  /** In this step only. */
  @lazy static pressed: i32 = 0;
  @lazy static released: i32 = 0;
  @lazy private static now: i32 = DEBOUNCE_MS;

  static read(inputs: i32): void {
    const edgeAt = changetype<Words>(memory.data(popcnt(PIN_MASK) * 4, 4));
    const held = debounce(inputs, Buttons.held, PIN_MASK, edgeAt, ++Buttons.now);
    Buttons.pressed = held & ~Buttons.held;
    Buttons.released = Buttons.held & ~held;
    Buttons.held = held;
  }
}
