// Text row zero: a word and the score, or the previews and the held piece.
import { Colour, Font, PICTURE_LEFT, PICTURE_WIDTH } from "../../console/contract";
import { Ending, game, isStopped } from "../engine/game";
import { Rule, rules } from "../engine/modes";
import { queue } from "../engine/queue";
import { fill } from "../../console/hal";
import { BOARD_LEFT, BOARD_WIDTH, CELL, HEADER_HEIGHT } from "./layout";
import { drawPreview, SMALL_CELL } from "./preview";
import { Align, Area, beginArea, movePen, pen, print, Text, useFont } from "./text";
import { NUMBER } from "./words";

enum Layout {
  Score = 1,
  Previews,
}

const PREVIEW_WIDTH = 4 * CELL;
const PREVIEW_GAP = 4;
const PREVIEWS_LEFT = BOARD_LEFT + (BOARD_WIDTH - 2 * PREVIEW_WIDTH - PREVIEW_GAP) / 2;

export function drawHeader(): void {
  if (rules.flags & Rule.BareScreen && !isStopped()) drawPreviews();
  else if (game.ending == Ending.Won) drawScore(ascii("Finish!"), 7, Colour.Green);
  else if (game.ending) drawScore(ascii("Game Over"), 9, Colour.Red);
  else if (game.paused) drawScore(ascii("Paused"), 6, Colour.Yellow);
  else drawScore(ascii("TETRIS"), 6, Colour.Cyan);
}

function drawPreviews(): void {
  if (beginArea(Area.Header, Area.Margins, Layout.Previews)) {
    fill(PICTURE_LEFT, 0, PICTURE_WIDTH, HEADER_HEIGHT, Colour.Background);
  }
  drawPreview(PREVIEWS_LEFT, 1, CELL, queue[0], queue[0]);
  drawPreview(PREVIEWS_LEFT + PREVIEW_WIDTH + PREVIEW_GAP, 1, CELL, queue[1], queue[1]);
  const held = game.heldPiece;
  drawPreview(PICTURE_LEFT + 1, 4, SMALL_CELL, held, game.swaps ? Colour.Grey : held);
}

function drawScore(title: Text, letters: i32, ink: Colour): void {
  beginArea(Area.Header, Area.Margins, Layout.Score);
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
