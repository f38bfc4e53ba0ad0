// The pieces to come: those of a script first, then the mode's own.
import { Bytes } from "../../console/arrays";
import { MAX_SCRIPTED_PIECES, Piece } from "../contract";
import { game } from "./game";
import { Rule, rules } from "./modes";

const MAX_PREVIEWS = 2;

/** Ends at the first Piece.None. */
export const queue = changetype<Bytes>(memory.data(MAX_SCRIPTED_PIECES + 1, 4));

/** A counter through a mixing function: every seed is a good one, 0 included. */
export function nextRandom(): u32 {
  game.random += 0x9e3779b9;
  let bits = <u32>game.random;
  bits = (bits ^ (bits >> 16)) * 0x85ebca6b;
  bits = (bits ^ (bits >> 13)) * 0xc2b2ae35;
  return bits ^ (bits >> 16);
}

function drawFromBag(): Piece {
  let left = game.bag & rules.pieces;
  if (!left) game.bag = left = rules.pieces;
  for (let skip = nextRandom() % popcnt(left); skip; skip--) left &= left - 1;
  const piece = ctz(left);
  if (rules.flags & Rule.Bag) game.bag &= ~(1 << piece);
  return piece;
}

export function emptyQueue(): void {
  queue.fill(0, MAX_SCRIPTED_PIECES, Piece.None);
}

export function fillPreviews(): void {
  for (let index = 0; index < MAX_PREVIEWS; index++) {
    if (!queue[index]) queue[index] = drawFromBag();
  }
}

export function deal(): Piece {
  const piece = queue[0];
  for (let index = 0; queue[index]; index++) queue[index] = queue[index + 1];
  fillPreviews();
  return piece;
}
