// The other side of Versus. Its plan is not saved, as the same search finds it again.
import { COLUMNS } from "../contract";
import { Piece } from "../declared/pieces";
import { Garbage, incoming, outgoing } from "../parts/attacks";
import { beginSearch, plan, think } from "../parts/bot/search";
import { stack, STACK_ROWS } from "../parts/bot/stack";
import { opponent } from "../parts/opponent";
import { bits, isReading } from "./block";

/** Reads or writes a row of its board, or after those the rest. False after the last part. */
export function opponentFields(part: i32): bool {
  if (part < STACK_ROWS) {
    stack[part] = bits(stack[part], COLUMNS);
    return true;
  }
  garbageFields(incoming);
  garbageFields(outgoing);
  opponent.random = bits(opponent.random, 32);
  opponent.left = bits(opponent.left, 8);
  opponent.sinceLockMs = bits(opponent.sinceLockMs, 12);
  opponent.combo = bits(opponent.combo, 5);
  opponent.lastClearWasFour = bits(opponent.lastClearWasFour, 1);
  if (isReading()) {
    // The piece comes last, so that a section cut short leaves none, which is an impossible game.
    beginSearch(bits(Piece.None, 3));
    while (plan.piece && think());
  } else {
    bits(plan.piece, 3);
  }
  return false;
}

function garbageFields(garbage: Garbage): void {
  garbage.ends = bits(garbage.ends, 32);
  garbage.random = bits(garbage.random, 32);
}
