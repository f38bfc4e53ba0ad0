// Pieces shown outside the board.
import { Colour, Piece } from "../contract";
import { ROW } from "../engine/board";
import { CELLS_PER_PIECE, shapeOf } from "../engine/shapes";
import { fill } from "../hal";
import { CELL } from "./layout";
import { exchange } from "./text";
import { drawCell } from "./well";

export const SMALL_CELL = 5;

/** Shows a piece, or none, centred in a box of four cells by two, each `size` pixels across. */
export function drawPreview(x: i32, y: i32, size: i32, piece: Piece, colour: Colour): void {
  const look = piece | (colour << 8);
  const before = exchange(look);
  if (before == look) return;
  // A piece that only changes its colour is painted over.
  if ((before & 0xff) != piece) paintPiece(x, y, size, before & 0xff, Colour.Background);
  paintPiece(x, y, size, piece, colour);
}

function paintPiece(x: i32, y: i32, size: i32, piece: Piece, colour: Colour): void {
  if (!piece) return;
  const left = piece > Piece.O ? x + (size >> 1) : x;
  const top = piece == Piece.I ? y - (size >> 1) : y;
  const cells = shapeOf(piece, 0);
  for (let index = 0; index < CELLS_PER_PIECE; index++) {
    const cellX = left + (cells[index] & (ROW - 1)) * size;
    const cellY = top + (<u32>cells[index] / ROW) * size;
    if (size == CELL) drawCell(cellX, cellY, colour);
    else fill(cellX, cellY, size - 1, size - 1, colour);
  }
}
