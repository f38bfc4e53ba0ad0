// Two settings of the drops: the guard against a late hard drop, and the pace of a held soft drop.
import { Input } from "rdc-tetris/console";
import { ALL_ROWS } from "../core/board";
import { game } from "../core/game";
import { Setting } from "../declared/settings";
import { input } from "../input/inputs";
import { settings } from "../settings";

/** A piece has locked by itself, so a hard drop that was meant for it must not take the next. */
export function guardAgainstLateDrop(): void {
  game.guardedUntilMs = game.playedMs + settings[Setting.DropGuard];
}

export function isDropGuarded(): bool {
  return game.playedMs < game.guardedUntilMs;
}

export function restartHeldDrop(): void {
  if (input.pressed & Input.Soft) game.softDropDueMs = 0;
}

/** How far a held key or pad takes the piece in this millisecond. */
export function heldDropRows(): i32 {
  if (--game.softDropDueMs > 0) return 0;
  game.softDropDueMs = settings[Setting.SoftDrop];
  return game.softDropDueMs ? 1 : ALL_ROWS;
}
