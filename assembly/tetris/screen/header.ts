// Text row zero: a word and the score, or the previews and the held piece.
import { Colour, Font, PICTURE_LEFT, PICTURE_WIDTH } from "rdc-tetris/console";
import { Rule } from "../contract";
import { Ending, game, isStopped } from "../engine/game";
import { rules } from "../engine/modes";
import { preview } from "../engine/queue";
import { beginLayout, needsPaint } from "./boxes";
import { BOARD_LEFT, BOARD_WIDTH, CELL, HEADER_HEIGHT, HEADER_PREVIEWS } from "./layout";
import { drawPreview, SMALL_CELL } from "./preview";
import { Align, movePen, paintPaper, pen, print, Text, useFont } from "./text";
import { NUMBER } from "./words";

const PREVIEW_WIDTH = 4 * CELL;
const PREVIEW_GAP = 4;
const PREVIEWS_LEFT = BOARD_LEFT + (BOARD_WIDTH - 2 * PREVIEW_WIDTH - PREVIEW_GAP) / 2;

export function drawHeader(): void {
  if (rules.flags & Rule.Previews && !isStopped()) drawPreviews();
  else if (game.ending == Ending.Won) drawScore(ascii("Finish!"), 7, Colour.Green);
  else if (game.ending) drawScore(ascii("Game Over"), 9, Colour.Red);
  else if (isStopped()) drawScore(ascii("Paused"), 6, Colour.Yellow);
  else drawScore(ascii("TETRIS"), 6, Colour.Cyan);
}

function drawPreviews(): void {
  beginLayout(0);
  if (needsPaint(1, 0)) paintPaper(PICTURE_LEFT, 0, PICTURE_WIDTH, HEADER_HEIGHT);
  for (let index = 0; index < HEADER_PREVIEWS; index++) {
    const piece = preview(index);
    drawPreview(PREVIEWS_LEFT + index * (PREVIEW_WIDTH + PREVIEW_GAP), 1, CELL, piece, piece);
  }
  const held = game.heldPiece;
  drawPreview(PICTURE_LEFT + 1, 4, SMALL_CELL, held, game.swaps ? Colour.Grey : held);
}

function drawScore(title: Text, letters: i32, ink: Colour): void {
  beginLayout(title);
  const titleWidth = letters * 8;
  movePen(PICTURE_LEFT, 0, titleWidth);
  useFont(Font.Large, ink);
  print(title);

  // Only the longest title leaves too little room: five digits and a space.
  const tooLong = letters > 7 && game.score > 99_999;
  movePen(PICTURE_LEFT + titleWidth, 0, PICTURE_WIDTH - titleWidth);
  useFont(tooLong ? Font.Small : Font.Large, Colour.White);
  pen.lineHeight = HEADER_HEIGHT;
  pen.align = Align.Right;
  print(NUMBER, game.score);
}
