// The game's state as the page words it.
import { State } from "../../../assembly/contract.ts";
import type { Cart } from "../../cart.ts";
import { MODES, nameOf } from "../names.ts";
import { MODE_ACTIONS } from "./actions.ts";

export function modeOf({ exports }: Cart): string {
  return nameOf(MODES, exports.mode());
}

/** What the screen shows, for those who cannot see it. */
export function describeGame(cart: Cart): string {
  const { state, won, score, lines } = cart.exports;
  let progress = "in play";
  if (state() === State.Paused) progress = "paused";
  if (state() === State.GameOver) progress = won() ? "completed" : "game over";
  return `${MODE_ACTIONS[modeOf(cart)].label}, ${progress}, score ${score()}, rows ${lines()}`;
}
