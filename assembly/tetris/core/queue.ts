// The pieces to come: those of a script first, then the mode's own.
import { Bytes, nextRandom } from "rdc-tetris/console";
import { MAX_SCRIPTED_PIECES } from "../contract";
import { Rule } from "../declared/modes";
import { Piece } from "../declared/pieces";
import { MAX_PREVIEWS } from "../declared/settings";
import { game, Game } from "./game";
import { rules } from "./rules";

@unmanaged
export class Bag {
  random: i32;
  /** A bit for each Piece that is left in it. */
  left: i32;
}
export const GAME_BAG = changetype<usize>(game) + offsetof<Game>("random");

/** Ends at the first Piece.None. */
export const queue = changetype<Bytes>(memory.data(MAX_SCRIPTED_PIECES + 1, 4));

export function drawFromBag(bag: Bag): Piece {
  let left = bag.left & rules.pieces;
  if (!left) bag.left = left = rules.pieces;
  // popcnt counts the bits, `left &= left - 1` clears the lowest, and ctz gives the lowest's number.
  for (let skip = nextRandom(changetype<usize>(bag)) % popcnt(left); skip; skip--) left &= left - 1;
  const piece = ctz(left);
  if (rules.has(Rule.Bag)) bag.left &= ~(1 << piece);
  return piece;
}

export function emptyQueue(): void {
  queue.fill(0, MAX_SCRIPTED_PIECES, Piece.None);
}

/** Always to the most that can be shown, so that the setting has no say in the game. */
export function fillQueue(): void {
  if (rules.has(Rule.Linked) && !game.hasMet) return;
  for (let index = 0; index < MAX_PREVIEWS; index++) {
    if (!queue[index]) queue[index] = drawFromBag(changetype<Bag>(GAME_BAG));
  }
}

export function deal(): Piece {
  const piece = queue[0];
  queue.copy(0, queue, 1, MAX_SCRIPTED_PIECES);
  fillQueue();
  return piece;
}
