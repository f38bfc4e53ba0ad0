// A piece may rest on the ground for a while before it locks, and each move gives it that time again.
import { ROW } from "../core/board";
import { game } from "../core/game";
import { rules } from "../core/rules";

const MAX_RESTARTS = 15;

export function isGrounded(): bool {
  return game.place == game.landing;
}

export function countRest(): void {
  if (isGrounded()) game.groundedMs++;
}

export function hasRestedEnough(): bool {
  return game.groundedMs >= rules.lockDelayMs && isGrounded();
}

/** Call just before a move or a turn. */
export function restartLockDelay(): void {
  if (!isGrounded() || game.lockRestarts >= MAX_RESTARTS) return;
  game.lockRestarts++;
  game.groundedMs = 0;
}

/** A row lower than any before restarts the delay too, however often. */
export function noteLowestRow(): void {
  // A box may stick out two columns to the left, and is still in the same row.
  const row = (game.place + 2) / ROW;
  if (row <= game.lowestRow) return;
  game.lowestRow = row;
  game.groundedMs = 0;
}
