// Pieces shown outside the board.
import { Colour } from "../../console/contract";
import { Piece } from "../contract";
import { ROW } from "../engine/board";
import { CELLS_PER_PIECE, shapeOf } from "../engine/shapes";
import { fill } from "../../console/hal";
import { CELL } from "./layout";
import { exchange } from "./text";
import { drawCell } from "./well";

export const SMALL_CELL = 5;

/** Shows a piece, or none, centred in a box of four cells by two, each `size` pixels across. */
export function drawPreview(x: i32, y: i32, size: i32, piece: Piece, colour: Colour): void {
  const look = piece | (colour << 8);
  const before = exchange(look);
  if (before == look) return;
  // A cell that the new piece paints over is not erased first.
  const old = before & 0xff;
  const sameGrid = old == piece || (isThreeWide(old) && isThreeWide(piece));
  const covered = sameGrid ? cellsOf(piece) : 0;
  paintCells(x, y, size, old, cellsOf(old) & ~covered, Colour.Background);
  paintCells(x, y, size, piece, cellsOf(piece), colour);
}

function isThreeWide(piece: Piece): bool {
  return piece > Piece.O;
}

/** A bit for the offset of each cell. */
function cellsOf(piece: Piece): i32 {
  let bits = 0;
  for (let index = 0; piece && index < CELLS_PER_PIECE; index++)
    bits |= 1 << shapeOf(piece, 0)[index];
  return bits;
}

function paintCells(x: i32, y: i32, size: i32, piece: Piece, cells: i32, colour: Colour): void {
  const left = isThreeWide(piece) ? x + (size >> 1) : x;
  const top = piece == Piece.I ? y - (size >> 1) : y;
  for (let rest = cells; rest; rest &= rest - 1) {
    const cellX = left + (ctz(rest) % ROW) * size;
    const cellY = top + (ctz(rest) / ROW) * size;
    if (size == CELL) drawCell(cellX, cellY, colour);
    else fill(cellX, cellY, size - 1, size - 1, colour);
  }
}
