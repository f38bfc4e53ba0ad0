// Over the middle of the board: the countdown, or the figures of a paused or finished game.
import { Colour, Font, Shorts } from "rdc-tetris/console";
import { Keeps, Rule } from "../contract";
import { game, isStopped } from "../engine/game";
import { rules } from "../engine/modes";
import { recordOf } from "../engine/records";
import { beginLayout, needsPaint, slice } from "./boxes";
import { BOARD_LEFT, BOARD_WIDTH, CELL, PANEL_TOP } from "./layout";
import { Align, movePen, paintPaper, pen, print, printPair, Text, useFont } from "./text";
import { well } from "./well";
import { bestLabel, BLANK, EXACT_TIME, LEVEL, NUMBER, recordFormat, ROWS } from "./words";
import { SCORE, TIME } from "./words";

const COUNTDOWN_ROWS = 3;
const FIGURE_ROWS = 13;
const PADDING = 3;
const LABEL_WIDTH = 28;

/** By Notice. */
const NOTICES = changetype<Shorts>(
  memory.data<u16>([
    BLANK,
    ascii("YOU LOSE"),
    ascii("YOU WIN"),
    ascii("DRAW"),
    ascii("WAITING"),
    ascii("RIVAL LEFT"),
    ascii("SEEKING A RIVAL"),
    ascii("LINK LOST"),
    ascii("RIVAL PAUSED"),
  ]),
);

/** How many rows of the board the panel covers now. */
export function panelRows(): i32 {
  if (isStopped()) return rules.flags & Rule.Panels ? FIGURE_ROWS : 0;
  return game.countdownMs ? COUNTDOWN_ROWS : 0;
}

/** The well has left these rows alone, and paints them again when they are given back. */
export function drawPanel(): void {
  const rows = panelRows();
  if (!rows) return;
  beginLayout(well.coverChanges);
  pen.paper = Colour.Panel;
  if (needsPaint(1, 0)) paintPaper(BOARD_LEFT, PANEL_TOP, BOARD_WIDTH, rows * CELL);
  if (slice.pixelsLeft <= 0) return;

  movePen(BOARD_LEFT + PADDING, PANEL_TOP + 1, BOARD_WIDTH - 2 * PADDING);
  pen.align = Align.Centre;
  useFont(Font.Large, Colour.Cyan);
  if (rows == COUNTDOWN_ROWS) {
    pen.y += 2;
    print(NUMBER, (game.countdownMs + 999) / 1000);
  } else {
    print(rules.name);
    drawFigures();
  }
}

function drawFigures(): void {
  useFont(Font.Small, Colour.Dim);
  // What the mode is played for stands in large figures.
  const race = rules.keeps == Keeps.Times;
  print(race ? TIME : SCORE);
  useFont(Font.Large, Colour.White);
  print(race ? EXACT_TIME : NUMBER, race ? game.playedMs : game.score);

  useFont(Font.Small, Colour.White);
  drawFigure(ROWS, NUMBER, game.lines);
  drawFigure(LEVEL, NUMBER, game.level);
  if (race) drawFigure(SCORE, NUMBER, game.score);
  else drawFigure(TIME, EXACT_TIME, game.playedMs);
  drawFigure(ascii("PPS"), ascii("&.$"), piecesIn1000Seconds());
  drawFigure(ascii("FINESSE"), NUMBER, game.finesse);
  const best = recordOf(game.mode, 0);
  drawFigure(bestLabel(), recordFormat(game.mode, best), best);

  pen.ink = Colour.Yellow;
  pen.align = Align.Centre;
  if (game.rank == 1) print(ascii("NEW RECORD!"));
  else print(game.rank ? ascii("RANK % OF 5") : NOTICES[game.notice], game.rank);
}

/** In an order that cannot overflow. */
function piecesIn1000Seconds(): i32 {
  return ((game.pieces * 10_000) / max(game.playedMs / 10, 1)) * 10;
}

function drawFigure(label: Text, format: Text, value: i32): void {
  printPair(label, LABEL_WIDTH, format, value);
}
