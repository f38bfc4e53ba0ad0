// Text row zero, like Tetris_DrawHUD in C: the title, Paused or Game Over, and then the score.
// The words themselves are in declared/words.ts.
import { Colour, Font, PICTURE_LEFT, PICTURE_WIDTH } from "rdc-tetris/console";
import { State } from "../contract";
import { Rule } from "../declared/modes";
import { FORMAT, HUD } from "../declared/words";
import { awaitsRival } from "../parts/link/match";
import { beginLayout } from "../screen/boxes";
import { HUD_HEIGHT, LARGE_LETTER } from "../screen/layout";
import { drawHudPreviews } from "../screen/preview";
import { Align, lengthOf, movePen, pen, print, Text, useFont } from "../screen/text";
import { Ending, game } from "./game";
import { rules } from "./rules";

export function drawHud(): void {
  if (rules.has(Rule.Linked) && awaitsRival()) drawRow(HUD.waiting, Colour.Yellow);
  else if (game.state == State.Paused) drawRow(HUD.paused, Colour.Yellow);
  else if (game.ending == Ending.Won) drawRow(HUD.won, Colour.Green);
  else if (game.state == State.GameOver) drawRow(HUD.gameOver, Colour.Red);
  else if (rules.has(Rule.Previews)) drawHudPreviews();
  else drawRow(HUD.title, Colour.Cyan);
}

function drawRow(word: Text, ink: Colour): void {
  beginLayout(word);
  const wordWidth = lengthOf(word, 0) * LARGE_LETTER;
  movePen(PICTURE_LEFT, 0, wordWidth);
  useFont(Font.Large, ink);
  print(word);

  // A score that would touch the word is shown in small figures.
  movePen(PICTURE_LEFT + wordWidth, 0, PICTURE_WIDTH - wordWidth);
  const fits = lengthOf(FORMAT.number, game.score) * LARGE_LETTER < pen.width;
  useFont(fits ? Font.Large : Font.Small, Colour.White);
  pen.lineHeight = HUD_HEIGHT;
  pen.align = Align.Right;
  print(FORMAT.number, game.score);
}
