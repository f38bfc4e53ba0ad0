// A piece is put aside for later, where Classic throws it away.
import { game } from "../core/game";
import { Piece } from "../declared/pieces";

/** Holds the falling piece, and gives the one that was held before, if any. */
export function exchangeHeld(): Piece {
  const held = game.heldPiece;
  game.heldPiece = game.piece;
  return held;
}
