// Beside the board: figures at the top, and hints and call-outs at the bottom.
import { Colour, Font, Shorts } from "rdc-tetris/console";
import { Keeps, MATCH_RULES, Piece, Rule, Setting } from "../contract";
import { Callout, game, isStopped, rowsDone } from "../engine/game";
import { swapsLeft } from "../engine/lifecycle";
import { rules } from "../engine/modes";
import { preview, previewsShown } from "../engine/queue";
import { recordOf } from "../engine/records";
import { settings } from "../settings";
import { BOARD_TOP, HEADER_PREVIEWS, LEFT_MARGIN, MARGIN_WIDTH, RIGHT_MARGIN } from "./layout";
import { drawPreview, SMALL_CELL } from "./preview";
import { Align, movePen, pen, print, Text, useFont } from "./text";
import { bestLabel, DASH, LEVEL, NUMBER, ROWS, SCORE, TIME } from "./words";

const CALLOUT_TOP = 106;
const HINT_TOP = 128;
const FIGURE_GAP = 5;
const LONGEST_TIME_MS = 999 * 60_000 + 59_000;
const CLOCK = ascii("@");

const PREVIEW_PITCH = 2 * SMALL_CELL + 4;

@unmanaged
class Hints {
  /** A host whose player sees no buttons shows hints of its own. */
  hidesButtons: i32;
}
export const hints = changetype<Hints>(memory.data(offsetof<Hints>(), 4));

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
    ascii("FAULT\n+%"),
  ]),
);

export function drawLeftMargin(): void {
  beginMargin(LEFT_MARGIN, MARGIN_WIDTH);
  print(CALLOUTS[isCalling() ? game.callout : Callout.None], game.fault);

  let hint: Text = NO_HINT;
  if (isStopped()) hint = ifButtonsShow(ascii("HOLD\nBTN #3\nFOR\nMENU"));
  else if (game.replacesDropped && !game.pieces) hint = ascii("SAVED\nGAME\nWAS\nFAULTY");
  drawHint(hint);

  const stats = settings[Setting.Stats];
  if (stats) {
    pen.ink = Colour.Cyan;
    print(rules.narrowName ? rules.narrowName : rules.name);
    pen.y += pen.lineHeight + FIGURE_GAP;
    drawPoints(SCORE, game.score);
  }
  if (stats | (rules.flags & Rule.Timed)) drawClock();
  if (stats) drawBest();
}

export function drawRightMargin(): void {
  // A glyph's blank column is on its right, so here the text has to be kept off the frame.
  beginMargin(RIGHT_MARGIN + 2, MARGIN_WIDTH - 2);
  const combo = isCalling() && game.combo > 1 ? game.combo : 0;
  print(combo ? ascii("COMBO\nX%") : CALLOUTS[Callout.None], combo);

  let hint: Text = game.waiting ? ascii("\nDROP\nTO\nSTART") : NO_HINT;
  if (game.ending) hint = ifButtonsShow(ascii("HOLD\nBTN #4\nTO\nRETRY"));
  else if (game.paused) hint = ifButtonsShow(ascii("TAP\nBTN #4\nTO\nPLAY"));
  drawHint(hint);

  if (rules.flags & Rule.SideBar) {
    drawLabel(ascii("NEXT"));
    drawSmallPreview(preview(0));
    pen.y += 3;
  }
  for (let index = HEADER_PREVIEWS; index < previewsShown(); index++) {
    drawSmallPreview(preview(index));
  }
  if (rules.flags & MATCH_RULES) return;
  if (rules.swapsPerGame) drawFigure(ascii("SWAPS"), NUMBER, swapsLeft());
  const hasFigures = (rules.flags & Rule.SideBar) | settings[Setting.Stats];
  if (hasFigures) drawFigure(LEVEL, NUMBER, game.level);
  if (rules.goalRows) drawFigure(ROWS, ascii("&/^"), rowsDone() * 1000 + rules.goalRows);
  else if (hasFigures | (rules.flags & Rule.Timed)) drawFigure(ROWS, NUMBER, game.lines);
}

/** Leaves the pen at the call-out. */
function beginMargin(x: i32, width: i32): void {
  movePen(x, CALLOUT_TOP, width);
  useFont(Font.Small, Colour.Yellow);
  pen.align = Align.Centre;
}

function isCalling(): bool {
  return game.calloutMs != 0 && (rules.flags & Rule.Panels) != 0 && !isStopped();
}

function ifButtonsShow(hint: Text): Text {
  return hints.hidesButtons ? NO_HINT : hint;
}

/** Leaves the pen at the top. */
function drawHint(hint: Text): void {
  pen.y = HINT_TOP;
  drawLabel(hint);
  pen.y = BOARD_TOP;
}

function drawSmallPreview(piece: Piece): void {
  drawPreview(pen.x + 1, pen.y + 2, SMALL_CELL, piece, piece);
  pen.y += PREVIEW_PITCH;
}

function drawClock(): void {
  const playedMs = min(game.playedMs - (game.playedMs % 1000), LONGEST_TIME_MS);
  const goalMs = <i32>rules.goalSeconds * 1000;
  drawFigure(TIME, CLOCK, goalMs ? max(goalMs - playedMs, 0) : playedMs);
}

function drawBest(): void {
  const best = recordOf(game.mode, 0);
  if (best && rules.keeps != Keeps.Times) drawPoints(bestLabel(), best);
  else drawFigure(bestLabel(), best ? CLOCK : DASH, best);
}

/** A margin holds six digits, so millions are shown in thousands. */
function drawPoints(label: Text, points: i32): void {
  drawFigure(label, points > 999_999 ? ascii("&K") : NUMBER, points);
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
