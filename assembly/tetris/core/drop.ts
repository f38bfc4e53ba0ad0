// Downwards, like Tetris_Drop in C. A short press takes the piece one row down, or locks it if it is
// on the ground. A long press is a hard drop.
import { Input, Report } from "rdc-tetris/console";
import { Rule } from "../declared/modes";
import { HARD_DROP, input } from "../input/inputs";
import { guardAgainstLateDrop, heldDropRows, isDropGuarded } from "../parts/handling";
import { hasRestedEnough } from "../parts/lock-delay";
import { report } from "../report";
import { ALL_ROWS } from "./board";
import { addScore, game } from "./game";
import { descend } from "./piece";
import { rules } from "./rules";
import { lock } from "./transitions";

/** True if the piece locked. */
export function drop(): bool {
  if ((input.isLong(Input.Button5) || input.isPress(HARD_DROP)) && !isDropGuarded()) {
    hardDrop();
    return true;
  }
  if (input.isShort(Input.Button5) && !softDrop(1)) {
    lock();
    return true;
  }
  if (input.isHeld(Input.Soft)) softDrop(heldDropRows());
  return false;
}

export function hardDrop(): void {
  const rows = descend(ALL_ROWS);
  if (rules.has(Rule.Bonuses)) addScore(2 * rows);
  report(Report.HardDrop);
  lock();
}

/** False if the piece is on the ground already. */
function softDrop(mostRows: i32): bool {
  const rows = descend(mostRows);
  if (rules.has(Rule.Bonuses)) addScore(rows);
  if (rows) game.softDropped = 1;
  return rows != 0;
}

export function applyGravity(): void {
  let isBlocked = false;
  if (<u32>game.sinceFallMs >= game.fallEveryMs) {
    game.sinceFallMs = 0;
    isBlocked = !descend(1);
  }
  if (rules.lockDelayMs ? hasRestedEnough() : isBlocked) {
    guardAgainstLateDrop();
    lock();
  }
}
