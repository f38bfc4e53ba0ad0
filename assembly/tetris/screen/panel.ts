// Over the middle of the board: the countdown, or the figures of a paused or finished game.
import { Colour, Font, Shorts } from "rdc-tetris/console";
import { game, isStopped } from "../core/game";
import { rules } from "../core/rules";
import { Keeps, MATCH_RULES, Rule } from "../declared/modes";
import { Setting } from "../declared/settings";
import { FORMAT, LABEL, OUTCOME, PANEL_HINT, PANEL_LABEL } from "../declared/words";
import { recordOf } from "../parts/records";
import { settings } from "../settings";
import { beginLayout, needsPaint, slice } from "./boxes";
import { BOARD_LEFT, BOARD_WIDTH, CELL, PANEL_TOP } from "./layout";
import { bestLabel, recordFormat } from "./records";
import { Align, movePen, paintPaper, pen, print, printPair, Text, useFont } from "./text";
import { well } from "./well";

const COUNTDOWN_ROWS = 3;
const FIGURE_ROWS = 13;
const PADDING = 3;
const LABEL_WIDTH = 28;

/** By Notice. */
const NOTICES = changetype<Shorts>(
  memory.data<u16>([
    FORMAT.blank,
    OUTCOME.lost,
    OUTCOME.won,
    OUTCOME.drawn,
    OUTCOME.undecided,
    OUTCOME.theyLeft,
    OUTCOME.seeking,
    OUTCOME.silence,
    OUTCOME.theyPaused,
  ]),
);

/** How many rows of the board the panel covers now. */
export function panelRows(): i32 {
  if (isStopped()) return rules.has(Rule.Panels) ? FIGURE_ROWS + <i32>pointsToStats() : 0;
  return game.countdownMs ? COUNTDOWN_ROWS : 0;
}

/** The previews have taken the score's place in row zero, and Stats would show it in the margin. */
export function pointsToStats(): bool {
  if (!rules.has(Rule.Previews) || rules.keeps != Keeps.Scores) return false;
  return !(game.ending | settings[Setting.Stats]);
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
    print(FORMAT.number, (game.countdownMs + 999) / 1000);
  } else if (rules.has(Rule.Panels)) {
    print(rules.name);
    drawFigures();
  }
}

function drawFigures(): void {
  useFont(Font.Small, Colour.Dim);
  // What the mode is played for stands in large figures.
  const race = rules.keeps == Keeps.Times;
  print(race ? LABEL.time : LABEL.score);
  useFont(Font.Large, Colour.White);
  print(race ? FORMAT.exactClock : FORMAT.number, race ? game.playedMs : game.score);

  useFont(Font.Small, Colour.White);
  drawFigure(LABEL.rows, FORMAT.number, game.lines);
  drawFigure(LABEL.level, FORMAT.number, game.level);
  if (race) drawFigure(LABEL.score, FORMAT.number, game.score);
  else drawFigure(LABEL.time, FORMAT.exactClock, game.playedMs);
  drawFigure(PANEL_LABEL.piecesASecond, FORMAT.decimal, piecesIn1000Seconds());
  drawFigure(PANEL_LABEL.finesse, FORMAT.number, game.finesse);
  const best = recordOf(game.mode, 0);
  drawFigure(bestLabel(), recordFormat(game.mode, best), best);

  pen.ink = Colour.Yellow;
  pen.align = Align.Centre;
  if (game.rank == 1) print(OUTCOME.record);
  else if (game.rank) print(OUTCOME.rank, game.rank);
  else if (pointsToStats()) print(PANEL_HINT.stats);
  else print(rules.has(MATCH_RULES) ? NOTICES[game.notice] : FORMAT.blank);
}

/** In an order that cannot overflow. */
function piecesIn1000Seconds(): i32 {
  return ((game.pieces * 10_000) / max(game.playedMs / 10, 1)) * 10;
}

function drawFigure(label: Text, format: Text, value: i32): void {
  printPair(label, LABEL_WIDTH, format, value);
}
