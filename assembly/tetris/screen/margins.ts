// Beside the board: figures at the top, and hints and call-outs at the bottom.
import { Colour, Font, Shorts } from "rdc-tetris/console";
import { Dropped } from "../contract";
import { game, isStopped } from "../core/game";
import { rules } from "../core/rules";
import { swapsLeft } from "../core/transitions";
import { Keeps, MATCH_RULES, Rule } from "../declared/modes";
import { Piece } from "../declared/pieces";
import { Setting } from "../declared/settings";
import { HAS_LONG_GOALS } from "../declared/tables";
import { CALLOUT, COMBO, FORMAT, LABEL, LEFT_HINT, RIGHT_HINT } from "../declared/words";
import { Callout } from "../parts/callouts";
import { rowsDone } from "../parts/goals";
import { preview, previewsShown } from "../parts/previews";
import { recordOf } from "../parts/records";
import { settings } from "../settings";
import { BOARD_TOP, HUD_PREVIEWS, LEFT_MARGIN, MARGIN_WIDTH, RIGHT_MARGIN } from "./layout";
import { drawPreview, SMALL_CELL } from "./preview";
import { bestLabel } from "./records";
import { Align, movePen, pen, print, Text, useFont } from "./text";

const CALLOUT_TOP = 106;
const HINT_TOP = 128;
const FIGURE_GAP = 5;
const LONGEST_TIME_MS = 999 * 60_000 + 59_000;

const PREVIEW_PITCH = 2 * SMALL_CELL + 4;

@unmanaged
class Hints {
  /** A host whose player sees no buttons shows hints of its own. */
  hidesButtons: i32;
}
export const hints = changetype<Hints>(memory.data(offsetof<Hints>(), 4));

/** By Callout. */
const CALLOUTS = changetype<Shorts>(
  memory.data<u16>([
    CALLOUT.none,
    CALLOUT.fourRows,
    CALLOUT.spin,
    CALLOUT.fourRowsAgain,
    CALLOUT.spinAgain,
    CALLOUT.perfect,
    CALLOUT.fault,
  ]),
);

export function drawLeftMargin(): void {
  beginMargin(LEFT_MARGIN, MARGIN_WIDTH);
  if (rules.has(Rule.Panels))
    print(CALLOUTS[isCalling() ? game.callout : Callout.None], game.fault);

  let hint: Text = LEFT_HINT.none;
  if (isStopped()) hint = ifButtonsShow(LEFT_HINT.menu);
  else if (game.dropped && !game.pieces) {
    hint = game.dropped == Dropped.Faulty ? LEFT_HINT.faultySave : LEFT_HINT.foreignSave;
  }
  drawHint(hint);

  const stats = settings[Setting.Stats];
  if (stats) {
    pen.ink = Colour.Cyan;
    print(rules.narrowName);
    pen.y += pen.lineHeight + FIGURE_GAP;
    drawPoints(LABEL.score, game.score);
  }
  if (stats || rules.has(Rule.Timed)) drawClock();
  if (stats) drawBest();
}

export function drawRightMargin(): void {
  // A glyph's blank column is on its right, so here the text has to be kept off the frame.
  beginMargin(RIGHT_MARGIN + 2, MARGIN_WIDTH - 2);
  if (rules.has(Rule.Panels)) {
    const combo = isCalling() && game.combo > 1 ? game.combo : 0;
    print(combo ? COMBO.count : CALLOUT.none, combo);
  }

  let hint: Text = rules.has(Rule.Waits) && game.waiting ? RIGHT_HINT.start : LEFT_HINT.none;
  if (game.ending) hint = ifButtonsShow(RIGHT_HINT.retry);
  else if (game.paused) hint = ifButtonsShow(RIGHT_HINT.resume);
  drawHint(hint);

  if (rules.has(Rule.SideBar)) {
    drawLabel(LABEL.next);
    drawSmallPreview(preview(0));
    pen.y += 3;
  }
  if (rules.has(Rule.Previews)) {
    for (let index = HUD_PREVIEWS; index < previewsShown(); index++)
      drawSmallPreview(preview(index));
  }
  if (rules.has(MATCH_RULES)) return;
  if (rules.swapsPerGame) drawFigure(LABEL.swaps, FORMAT.number, swapsLeft());
  const hasFigures = rules.has(Rule.SideBar) || settings[Setting.Stats] != 0;
  if (hasFigures) drawFigure(LABEL.level, FORMAT.number, game.level);
  if (rules.goalRows) drawGoal();
  else if (hasFigures || rules.has(Rule.Timed)) drawFigure(LABEL.rows, FORMAT.number, game.lines);
}

/** The margin has no room for two numbers of three digits. */
function drawGoal(): void {
  if (HAS_LONG_GOALS && rules.goalRows >= 96) drawFigure(LABEL.rows, FORMAT.number, rowsDone());
  else drawFigure(LABEL.rows, FORMAT.outOf, rowsDone() * 1000 + rules.goalRows);
}

/** Leaves the pen at the call-out. */
function beginMargin(x: i32, width: i32): void {
  movePen(x, CALLOUT_TOP, width);
  useFont(Font.Small, Colour.Yellow);
  pen.align = Align.Centre;
}

function isCalling(): bool {
  return game.calloutMs != 0 && !isStopped();
}

function ifButtonsShow(hint: Text): Text {
  return hints.hidesButtons ? LEFT_HINT.none : hint;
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
  const goalMs = rules.goalSeconds * 1000;
  drawFigure(LABEL.time, FORMAT.clock, goalMs ? max(goalMs - playedMs, 0) : playedMs);
}

function drawBest(): void {
  const best = recordOf(game.mode, 0);
  if (best && rules.keeps != Keeps.Times) drawPoints(bestLabel(), best);
  else drawFigure(bestLabel(), best ? FORMAT.clock : FORMAT.dash, best);
}

/** A margin holds six digits, so millions are shown in thousands. */
function drawPoints(label: Text, points: i32): void {
  drawFigure(label, points > 999_999 ? FORMAT.thousands : FORMAT.number, points);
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
