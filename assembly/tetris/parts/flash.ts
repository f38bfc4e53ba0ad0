// Makes the Spawn state last while full rows flash. A turn or a hold made meanwhile is kept for the
// piece that enters.
import { State } from "../contract";
import { fall } from "../core/falling";
import { game } from "../core/game";
import { pressedTurn, turn, TURNS } from "../core/rotate";
import { rules } from "../core/rules";
import { spawn, trySwap } from "../core/transitions";
import { MATCH_RULES, Rule } from "../declared/modes";
import { input, isSwapPressed } from "../input/inputs";
import { onPress } from "./hooks";
import { repeatedDirection } from "./repeat";

/** In a match, risen garbage holds the next piece back for a millisecond too. */
export const DELAYED_SPAWN = Rule.Flash | MATCH_RULES;

export function waitOutFlash(): void {
  if (input.pressed && !game.fullRows) {
    // The player cannot see the wait after garbage, so no press is to fall into it.
    spawn();
    if (game.state == State.Falling) fall();
    return;
  }
  keepInputs();
  if (--game.flashMs > 0) return;
  spawn();
  if (game.piece && game.holdOnEntry) trySwap();
  if (game.piece) turn(game.turnOnEntry);
  game.holdOnEntry = game.turnOnEntry = 0;
}

function keepInputs(): void {
  // A held direction's timer runs on, though there is nothing to move.
  if (rules.has(Rule.Repeat)) repeatedDirection();
  if (input.pressed) onPress();
  if (isSwapPressed()) game.holdOnEntry = 1;
  if (input.pressed & TURNS) game.turnOnEntry = pressedTurn();
}
