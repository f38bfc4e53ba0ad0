// Pieces shown outside the board.
import { Colour } from "../../console/contract";
import { Piece } from "../contract";
import { ROW } from "../engine/board";
import { CELLS_PER_PIECE, shapeOf } from "../engine/shapes";
import { claim, needsPaint, paintRectangle } from "./boxes";
import { CELL } from "./layout";
import { paintPaper } from "./text";
import { drawCell } from "./well";

export const SMALL_CELL = 5;

/**
 * Shows a piece, or none, centred in a box of four cells by two, each `size` pixels across. The
 * paper goes around the blocks, as pieces lie on different grids and erasing first would blink.
 */
export function drawPreview(x: i32, y: i32, size: i32, piece: Piece, colour: Colour): void {
  if (!needsPaint(~piece, colour)) return;
  const rim = <i32>(size == CELL);
  const block = size - 1 - rim;
  const left = x + rim + (piece > Piece.O ? size >> 1 : 0);
  const top = y + rim - (piece == Piece.I ? size >> 1 : 0);
  const right = x + 4 * size;

  // All above `doneY` is painted, and so is the last row of blocks as far as `doneX`.
  let doneY = y;
  let doneX = right;
  for (let index = 0; piece && index < CELLS_PER_PIECE; index++) {
    const offset = shapeOf(piece, 0)[index];
    const blockX = left + (offset % ROW) * size;
    const blockY = top + (offset / ROW) * size;
    if (blockY >= doneY) {
      paintPaper(doneX, doneY - block, right - doneX, block);
      paintPaper(x, doneY, right - x, blockY - doneY);
      doneX = x;
      doneY = blockY + block;
    }
    paintPaper(doneX, blockY, blockX - doneX, block);
    doneX = blockX + block;
    if (!rim) paintRectangle(blockX, blockY, block, block, colour);
    else if (claim(1, block * block)) drawCell(blockX - rim, blockY - rim, colour);
  }
  paintPaper(doneX, doneY - block, right - doneX, block);
  paintPaper(x, doneY, right - x, y + 2 * size - doneY);
}
