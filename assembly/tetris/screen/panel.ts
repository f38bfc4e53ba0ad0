// The pause and result panel, over the middle of the board.
import { Colour, Font } from "../../console/contract";
import { game } from "../engine/game";
import { isRace } from "../engine/modes";
import { recordOf } from "../engine/records";
import { fill } from "../../console/hal";
import { BOARD_LEFT, BOARD_WIDTH, PANEL_HEIGHT, PANEL_TOP } from "./layout";
import { Align, Area, beginArea, movePen, pen, print, printPair, useFont } from "./text";
import { BEST, BLANK, EXACT_TIME, LEVEL, MODE_NAMES, NUMBER, recordFormat } from "./words";
import { ROWS, SCORE, TIME } from "./words";

enum Layout {
  Hidden = 1,
  Shown,
}

const PADDING = 3;
const LABEL_WIDTH = 24;

/** The cells that the panel gives back are left for the well to draw. */
export function drawPanel(shown: bool, screenIsClear: bool): void {
  const changed = beginArea(Area.Panel, Area.End, shown ? Layout.Shown : Layout.Hidden);
  if (changed && (shown || !screenIsClear)) {
    const colour = shown ? Colour.Panel : Colour.Background;
    fill(BOARD_LEFT, PANEL_TOP, BOARD_WIDTH, PANEL_HEIGHT, colour);
  }
  if (!shown) return;

  movePen(BOARD_LEFT + PADDING, PANEL_TOP + 1, BOARD_WIDTH - 2 * PADDING);
  pen.paper = Colour.Panel;
  pen.align = Align.Centre;
  useFont(Font.Large, Colour.Cyan);
  print(MODE_NAMES[game.mode]);
  useFont(Font.Small, Colour.Dim);
  pen.y += 2;
  // What the mode is played for stands in large figures.
  const race = isRace(game.mode);
  print(race ? TIME : SCORE);
  useFont(Font.Large, Colour.White);
  print(race ? EXACT_TIME : NUMBER, race ? game.playedMs : game.score);

  useFont(Font.Small, Colour.White);
  pen.lineHeight = 8;
  printPair(ROWS, LABEL_WIDTH, NUMBER, game.lines);
  printPair(LEVEL, LABEL_WIDTH, NUMBER, game.level);
  if (race) printPair(SCORE, LABEL_WIDTH, NUMBER, game.score);
  else printPair(TIME, LABEL_WIDTH, EXACT_TIME, game.playedMs);
  const best = recordOf(game.mode, 0);
  printPair(BEST, LABEL_WIDTH, recordFormat(game.mode, best), best);

  pen.ink = Colour.Yellow;
  pen.align = Align.Centre;
  if (game.rank == 1) print(ascii("NEW RECORD!"));
  else print(game.rank ? ascii("RANK % OF 5") : BLANK, game.rank);
}
