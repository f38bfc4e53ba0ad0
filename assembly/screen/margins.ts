// Beside the board: figures at the top, and hints and call-outs at the bottom.
import { Shorts } from "../arrays";
import { Colour, Font, Setting } from "../contract";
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

const NOTICE_TOP = 128;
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

// Every notice has four lines, so that it covers the one before. These are in the order of Callout.
const CALLOUTS = changetype<Shorts>(
  memory.data<u16>([
    ascii("\n\n\n"),
    ascii("\n\nTETRIS\n"),
    ascii("\n\nT-SPIN\n"),
    ascii("\nB2B\nTETRIS\n"),
    ascii("\nB2B\nT-SPIN\n"),
    ascii("\nALL\nCLEAR!\n"),
  ]),
);

export function drawMargins(): void {
  beginArea(Area.Margins, Area.Panel, 1);
  pen.align = Align.Centre;
  drawNotices();
  if (settings[Setting.Stats]) drawLeftFigures();

  // The right margin's text keeps clear of the frame.
  movePen(RIGHT_MARGIN + 2, BOARD_TOP, MARGIN_WIDTH - 2);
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

function drawNotices(): void {
  const calling = game.calloutMs != 0 && (rules.flags & Rule.Panels) != 0 && !isStopped();
  const combo = calling && game.combo > 1 ? game.combo : 0;
  const left = CALLOUTS[calling ? game.callout : Callout.None];
  let right = CALLOUTS[Callout.None];
  if (game.ending) right = ascii("HOLD\nBTN #4\nTO\nRETRY");
  else if (game.paused) right = ascii("TAP\nBTN #4\nTO\nPLAY");
  else if (game.waiting) right = ascii("DROP\nTO\nSTART\n");
  else if (combo) right = ascii("\nCOMBO\nX%\n");

  useFont(Font.Small, calling ? Colour.Yellow : Colour.Dim);
  movePen(LEFT_MARGIN, NOTICE_TOP, MARGIN_WIDTH);
  print(isStopped() ? ascii("HOLD\nBTN #3\nFOR\nMENU") : left);
  movePen(RIGHT_MARGIN + 2, NOTICE_TOP, MARGIN_WIDTH - 2);
  print(right, combo);
}

function drawLeftFigures(): void {
  movePen(LEFT_MARGIN, BOARD_TOP, MARGIN_WIDTH);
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
