// The game's state as the page words it.
import { Rule, State } from "../contract.ts";
import type { Cart } from "../tetris-host.ts";
import { clock } from "../../web/ui/figures.ts";
import { hasRule, titleOf } from "./modes.ts";

/** What the screen shows, for those who cannot see it. */
export function describeGame(cart: Cart): string {
  const { state, awaitsRival, won, score, lines } = cart.exports;
  let progress = "in play";
  // The cart that plays the oldest replays has no Link.
  if (state() === State.Paused) progress = awaitsRival?.() ? "waiting" : "paused";
  if (state() === State.GameOver) progress = won() ? "completed" : "game over";
  return `${titleOf(cart)}, ${progress}, score ${score()}, rows ${lines()}`;
}

export function summarise(cart: Cart): string {
  return `${titleOf(cart)}, ${clock(cart.exports.playedMs())}`;
}

export function swapLabel(cart: Cart): string {
  return hasRule(cart, Rule.Hold) ? "Hold piece" : "Replace piece";
}
