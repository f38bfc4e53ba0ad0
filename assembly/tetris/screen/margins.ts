// Beside the board: figures at the top, and hints and call-outs at the bottom.
import { Shorts } from "../../console/arrays";
import { Colour, Font } from "../../console/contract";
import { Setting } from "../contract";
import { Callout, game, isStopped } from "../engine/game";
import { swapsLeft } from "../engine/lifecycle";
import { isRace, Rule, rules } from "../engine/modes";
import { queue } from "../engine/queue";
import { recordOf } from "../engine/records";
import { settings } from "../settings";
import { BOARD_TOP, LEFT_MARGIN, MARGIN_WIDTH, RIGHT_MARGIN } from "./layout";
import { drawPreview, SMALL_CELL } from "./preview";
import { Align, Area, beginArea, movePen, pen, print, Text, useFont } from "./text";
import { BEST, DASH, LEVEL, NUMBER, ROWS, SCORE, TIME } from "./words";

const CALLOUT_TOP = 106;
const HINT_TOP = 128;
const FIGURE_GAP = 5;
const LONGEST_TIME_MS = 999 * 60_000 + 59_000;
const CLOCK = ascii("@");

const NARROW_MODE_NAMES = changetype<Shorts>(
  memory.data<u16>([
    ascii("CLAS-\nSIC"),
    ascii("MARA-\nTHON"),
    ascii("SPRINT"),
    ascii("ULTRA"),
    ascii("ARCADE"),
    ascii("FIVE"),
  ]),
);

// Each call-out has two lines and each hint four, so that it covers the one before.
const NO_HINT = ascii("\n\n\n");
/** By Callout. */
const CALLOUTS = changetype<Shorts>(
  memory.data<u16>([
    ascii("\n"),
    ascii("\nTETRIS"),
    ascii("\nT-SPIN"),
    ascii("B2B\nTETRIS"),
    ascii("B2B\nT-SPIN"),
    ascii("ALL\nCLEAR!"),
  ]),
);

export function drawMargins(): void {
  beginArea(Area.Margins, Area.Panel, 1);
  pen.align = Align.Centre;
  drawCallouts();
  drawHints();
  if (settings[Setting.Stats]) drawLeftFigures();

  penToRightMargin(BOARD_TOP);
  if (rules.flags & Rule.SideBar) {
    drawLabel(ascii("NEXT"));
    drawPreview(pen.x + 1, pen.y + 2, SMALL_CELL, queue[0], queue[0]);
    pen.y += 2 * SMALL_CELL + 2 + FIGURE_GAP;
  }
  if (rules.swapsPerGame) drawFigure(ascii("SWAPS"), NUMBER, swapsLeft());
  if ((rules.flags & Rule.SideBar) | settings[Setting.Stats]) {
    drawFigure(LEVEL, NUMBER, game.level);
    drawFigure(ROWS, NUMBER, game.lines);
  }
}

function drawCallouts(): void {
  const calling = game.calloutMs != 0 && (rules.flags & Rule.Panels) != 0 && !isStopped();
  const combo = calling && game.combo > 1 ? game.combo : 0;
  useFont(Font.Small, Colour.Yellow);
  penToLeftMargin(CALLOUT_TOP);
  print(CALLOUTS[calling ? game.callout : Callout.None]);
  penToRightMargin(CALLOUT_TOP);
  print(combo ? ascii("COMBO\nX%") : CALLOUTS[Callout.None], combo);
}

function drawHints(): void {
  pen.ink = Colour.Dim;
  penToLeftMargin(HINT_TOP);
  print(isStopped() ? ascii("HOLD\nBTN #3\nFOR\nMENU") : NO_HINT);
  penToRightMargin(HINT_TOP);
  if (game.ending) print(ascii("HOLD\nBTN #4\nTO\nRETRY"));
  else if (game.paused) print(ascii("TAP\nBTN #4\nTO\nPLAY"));
  else print(game.waiting ? ascii("\nDROP\nTO\nSTART") : NO_HINT);
}

function penToLeftMargin(y: i32): void {
  movePen(LEFT_MARGIN, y, MARGIN_WIDTH);
}

/** A glyph's blank column is on its right, so here the text has to be kept off the frame. */
function penToRightMargin(y: i32): void {
  movePen(RIGHT_MARGIN + 2, y, MARGIN_WIDTH - 2);
}

function drawLeftFigures(): void {
  penToLeftMargin(BOARD_TOP);
  pen.ink = Colour.Cyan;
  print(NARROW_MODE_NAMES[game.mode]);
  pen.y += pen.lineHeight + FIGURE_GAP;
  drawPoints(SCORE, game.score);

  const playedMs = min(game.playedMs - (game.playedMs % 1000), LONGEST_TIME_MS);
  const goalMs = <i32>rules.goalSeconds * 1000;
  drawFigure(TIME, CLOCK, goalMs ? max(goalMs - playedMs, 0) : playedMs);

  const best = recordOf(game.mode, 0);
  if (best && !isRace(game.mode)) drawPoints(BEST, best);
  else drawFigure(BEST, best ? CLOCK : DASH, best);
}

/** A margin holds six digits, so millions are shown in thousands. */
function drawPoints(label: Text, points: i32): void {
  if (points > 999_999) drawFigure(label, ascii("%K"), points / 1000);
  else drawFigure(label, NUMBER, points);
}

function drawLabel(label: Text): void {
  pen.ink = Colour.Dim;
  print(label);
}

function drawFigure(label: Text, format: Text, value: i32): void {
  drawLabel(label);
  pen.ink = Colour.White;
  print(format, value);
  pen.y += FIGURE_GAP;
}
