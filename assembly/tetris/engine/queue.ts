// The pieces to come: those of a script first, then the mode's own.
import { Bytes, nextRandom } from "rdc-tetris/console";
import { MAX_PREVIEWS, MAX_SCRIPTED_PIECES, Piece, Rule, Setting } from "../contract";
import { settings } from "../settings";
import { Game, game } from "./game";
import { rules } from "./modes";

/** A source of pieces. */
@unmanaged
export class Bag {
  random: i32;
  /** A bit for each Piece left in it. */
  left: i32;
}
export const GAME_BAG = changetype<usize>(game) + offsetof<Game>("random");

/** Ends at the first Piece.None. */
export const queue = changetype<Bytes>(memory.data(MAX_SCRIPTED_PIECES + 1, 4));

export function drawFromBag(bag: Bag): Piece {
  const all = (<i32>rules.pieces) << Piece.I;
  let left = bag.left & all;
  if (!left) bag.left = left = all;
  for (let skip = nextRandom(changetype<usize>(bag)) % popcnt(left); skip; skip--) left &= left - 1;
  const piece = ctz(left);
  if (rules.flags & Rule.Bag) bag.left &= ~(1 << piece);
  return piece;
}

export function emptyQueue(): void {
  queue.fill(0, MAX_SCRIPTED_PIECES, Piece.None);
}

/** Always to the most that can be shown, so that the setting has no say in the game. */
export function fillPreviews(): void {
  if (rules.flags & Rule.Linked && !game.hasMet) return;
  for (let index = 0; index < MAX_PREVIEWS; index++) {
    if (!queue[index]) queue[index] = drawFromBag(changetype<Bag>(GAME_BAG));
  }
}

export function previewsShown(): i32 {
  if (rules.flags & Rule.Previews) return settings[Setting.Previews];
  return <i32>!!(rules.flags & Rule.SideBar);
}

/** None from the first piece that is not shown. */
export function preview(index: i32): Piece {
  return index < previewsShown() ? queue[index] : Piece.None;
}

export function deal(): Piece {
  const piece = queue[0];
  queue.copy(0, queue, 1, MAX_SCRIPTED_PIECES);
  fillPreviews();
  return piece;
}
