// Counts the presses that a piece wastes.
import { Rule, Setting } from "../contract";
import { settings } from "../settings";
import { fewestPresses } from "./finesse";
import { Callout, game } from "./game";
import { rules } from "./modes";
import { boxColumn } from "./piece";
import { showCallout } from "./scoring";

export function forgetPresses(): void {
  game.presses = game.softDropped = game.steeredDirectly = 0;
}

/** Call as the piece locks. */
export function judgePresses(): void {
  const x = boxColumn();
  const repeats = (rules.flags & Rule.Repeat) != 0;
  // Six buttons have no half turn, so two turns are no fault of theirs.
  const hasFlip = game.steeredDirectly | settings[Setting.ExtraButtons];
  const canFlip = hasFlip != 0 && (rules.flags & Rule.Kicks) != 0;
  const wasted = game.presses - fewestPresses(game.piece, game.rotation, x, repeats, canFlip);
  if (wasted > 0 && !game.softDropped) {
    game.finesse += wasted;
    if (rules.flags & Rule.Coach) {
      game.fault = wasted;
      showCallout(Callout.Fault);
    }
  }
  forgetPresses();
}
