// Figures and states as the page words them.
import { State } from "../../../assembly/contract.ts";
import type { Cart } from "../../cart.ts";
import { MODES, nameOf } from "../names.ts";
import { MODE_ACTIONS, type ModeAction } from "../../web/input/actions.ts";

export function clock(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function exactClock(ms: number): string {
  return `${clock(ms)}.${String(Math.floor((ms % 1000) / 10)).padStart(2, "0")}`;
}

export function points(score: number): string {
  return score.toLocaleString("en");
}

export function modeOf({ exports }: Cart): ModeAction {
  return nameOf(MODES, exports.mode()) as ModeAction;
}

/** What the screen shows, for those who cannot see it. */
export function describeGame(cart: Cart): string {
  const { state, won, score, lines } = cart.exports;
  let progress = "in play";
  if (state() === State.Paused) progress = "paused";
  if (state() === State.GameOver) progress = won() ? "completed" : "game over";
  return `${MODE_ACTIONS[modeOf(cart)].label}, ${progress}, score ${score()}, rows ${lines()}`;
}
