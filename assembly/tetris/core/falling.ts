// One millisecond of a falling piece, in the order of the rules: replace, turn, move, drop, gravity.
import { Rule } from "../declared/modes";
import { input, isSwapPressed } from "../input/inputs";
import { onPress } from "../parts/hooks";
import { repeatedDirection, repeatMove } from "../parts/repeat";
import { applyGravity, drop } from "./drop";
import { move } from "./move";
import { rotate } from "./rotate";
import { rules } from "./rules";
import { trySwap } from "./transitions";

export function fall(): void {
  const isGone = (input.held | input.tapped) != 0 && steer();
  if (!isGone) applyGravity();
}

/** Does what the player asks. True if that locked or replaced the piece. */
export function steer(): bool {
  const repeated = rules.has(Rule.Repeat) ? repeatedDirection() : 0;
  if (input.pressed | input.becameLong) {
    if (input.pressed) onPress();
    if (isSwapPressed() && trySwap()) return true;
  }
  rotate();
  move();
  if (repeated && rules.has(Rule.Repeat)) repeatMove(repeated);
  return drop();
}
