// Pieces shown outside the board.
import { Colour, fill } from "rdc-tetris/console";
import { Piece } from "../contract";
import { ROW } from "../engine/board";
import { CELLS_PER_PIECE, shapeOf } from "../engine/shapes";
import { needsPaint, slice } from "./boxes";
import { CELL } from "./layout";
import { drawCell } from "./well";

export const SMALL_CELL = 5;

/**
 * Shows a piece, or none, centred in a box of four cells by two, each `size` pixels across. The
 * background goes around the blocks, as pieces lie on different grids and erasing first would blink.
 */
export function drawPreview(x: i32, y: i32, size: i32, piece: Piece, colour: Colour): void {
  if (!needsPaint(~piece, colour)) return;
  // It is painted whole, which takes about a slice.
  slice.pixelsLeft = 0;
  const rim = <i32>(size == CELL);
  const block = size - 1 - rim;
  // No block reaches beyond these.
  const left = x + rim;
  const top = y + rim;
  const width = 3 * size + block;
  const firstX = left + (piece > Piece.O ? size >> 1 : 0);
  const firstY = top - (piece == Piece.I ? size >> 1 : 0);

  // All above `doneY` is painted, and so is the last row of blocks as far as `doneX`.
  let doneY = top;
  let doneX = left + width;
  for (let index = 0; piece && index < CELLS_PER_PIECE; index++) {
    const offset = shapeOf(piece, 0)[index];
    const blockX = firstX + (offset % ROW) * size;
    const blockY = firstY + (offset / ROW) * size;
    if (blockY >= doneY) {
      erase(doneX, doneY - block, left + width - doneX, block);
      erase(left, doneY, width, blockY - doneY);
      doneX = left;
      doneY = blockY + block;
    }
    erase(doneX, blockY, blockX - doneX, block);
    doneX = blockX + block;
    if (rim) drawCell(blockX - rim, blockY - rim, colour);
    else fill(blockX, blockY, block, block, colour);
  }
  erase(doneX, doneY - block, left + width - doneX, block);
  erase(left, doneY, width, top + size + block - doneY);
}

function erase(x: i32, y: i32, width: i32, height: i32): void {
  if (width && height) fill(x, y, width, height, Colour.Background);
}
