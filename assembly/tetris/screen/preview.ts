// Pieces shown outside the board.
import { Colour, fill, PICTURE_LEFT, PICTURE_WIDTH } from "rdc-tetris/console";
import { ROW } from "../core/board";
import { drawCell } from "../core/draw-cell";
import { game } from "../core/game";
import { shapeOf } from "../core/piece";
import { Piece } from "../declared/pieces";
import { HAS_LARGE_PIECES, pieceRow } from "../declared/tables";
import { preview } from "../parts/previews";
import { beginLayout, needsPaint, slice } from "./boxes";
import { BOARD_LEFT, BOARD_WIDTH, CELL, HUD_HEIGHT, HUD_PREVIEWS } from "./layout";
import { paintPaper } from "./text";

export const SMALL_CELL = 5;
const PREVIEW_WIDTH = 4 * CELL;
const PREVIEW_GAP = 4;
const PREVIEWS_LEFT = BOARD_LEFT + (BOARD_WIDTH - 2 * PREVIEW_WIDTH - PREVIEW_GAP) / 2;

/** In place of the title and the score: the next pieces, and the held one. */
export function drawHudPreviews(): void {
  beginLayout(0);
  if (needsPaint(1, 0)) paintPaper(PICTURE_LEFT, 0, PICTURE_WIDTH, HUD_HEIGHT);
  for (let index = 0; index < HUD_PREVIEWS; index++) {
    const piece = preview(index);
    drawPreview(PREVIEWS_LEFT + index * (PREVIEW_WIDTH + PREVIEW_GAP), 1, CELL, piece, piece);
  }
  const held = game.heldPiece;
  drawPreview(PICTURE_LEFT + 1, 4, SMALL_CELL, held, game.swaps ? Piece.X : held);
}

/**
 * Shows a piece, or none, in the colour of `look`. It is centred in a box of four cells by two, each
 * `size` pixels across. The background goes around the blocks, since erasing first would blink.
 */
export function drawPreview(x: i32, y: i32, size: i32, piece: Piece, look: Piece): void {
  if (!needsPaint(~piece, look)) return;
  // It is painted whole, which takes about a slice.
  slice.pixelsLeft = 0;
  const shape = pieceRow(piece);
  // No block reaches beyond these.
  const rim = i32(size == CELL);
  const left = x + rim;
  const top = y + rim;
  const width = 4 * size - 1 - rim;
  const height = 2 * size - 1 - rim;
  // A piece that is too large for the box gets smaller cells.
  const shrinks = HAS_LARGE_PIECES && shape.previewRows > 2;
  const pitch = shrinks ? (height + 1) / shape.previewRows : size;
  const block = shrinks ? pitch - 1 : size - 1 - rim;
  const firstX = left + ((shrinks ? width + 1 : 4 * size) - shape.middleX * pitch) / 2;
  const firstY = top + ((shrinks ? height + 1 : 2 * size) - shape.middleY * pitch) / 2;

  // All above `doneY` is painted, and so is the last row of blocks as far as `doneX`.
  let doneY = top;
  let doneX = left + width;
  for (let index = 0; piece && index < shape.cellCount; index++) {
    const offset = shapeOf(piece, 0)[index];
    const blockX = firstX + (offset % ROW) * pitch;
    const blockY = firstY + (offset / ROW) * pitch;
    if (blockY >= doneY) {
      erase(doneX, doneY - block, left + width - doneX, block);
      erase(left, doneY, width, blockY - doneY);
      doneX = left;
      doneY = blockY + block;
    }
    erase(doneX, blockY, blockX - doneX, block);
    doneX = blockX + block;
    if (rim && !shrinks) drawCell(blockX - rim, blockY - rim, look);
    else fill(blockX, blockY, block, block, pieceRow(look).colour);
  }
  erase(doneX, doneY - block, left + width - doneX, block);
  erase(left, doneY, width, top + height - doneY);
}

function erase(x: i32, y: i32, width: i32, height: i32): void {
  if (width && height) fill(x, y, width, height, Colour.Background);
}
