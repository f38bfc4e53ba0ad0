// The usual fields have room for seven pieces. A build with more writes a section of its own, and the
// board and the queue with four bits for each piece. The usual field for the mode then names one that
// no build has, so a build without the new pieces gives the game up, and does not misread it.
import { COLUMNS } from "../contract";
import { board } from "../core/board";
import { game } from "../core/game";
import { Piece } from "../declared/pieces";
import { LAST_PIECE } from "../declared/tables";
import { bits, isReading } from "./block";

export const HAS_NEW_PIECES = LAST_PIECE > Piece.L;
export const NO_SUCH_MODE = 31;
const PIECE_BITS = 4;

@unmanaged
class Layout {
  /** The block being read or written is of this kind. */
  isWide: bool;
}
export const layout = changetype<Layout>(memory.data(offsetof<Layout>(), 4));

/** In reading, these come after the usual fields, and take their place. */
export function newPieceFields(): void {
  const lastPiece = bits(isReading() ? Piece.None : LAST_PIECE, PIECE_BITS);
  layout.isWide = lastPiece != Piece.None && lastPiece <= LAST_PIECE;
  if (!layout.isWide) return;
  game.mode = bits(game.mode, 5);
  game.piece = widePiece(game.piece);
  game.heldPiece = widePiece(game.heldPiece);
  game.bag = bits(game.bag, 16);
}

export function widePiece(piece: Piece): Piece {
  return min(bits(piece, PIECE_BITS), LAST_PIECE);
}

export function wideRowField(row: i32): void {
  for (let place = row; place < row + COLUMNS; place++) board[place] = widePiece(board[place]);
}
