// The picture is a function of the state. It is drawn in parts, the most urgent first, and each
// paints only where it differs from the last time. Any event starts again from the first part.
import { border, Colour, fill, SCREEN_HEIGHT, SCREEN_WIDTH, Words } from "rdc-tetris/console";
import { MAX_MODES, Page } from "../contract";
import { drawHud } from "../core/draw-hud";
import { game } from "../core/game";
import { rules } from "../core/rules";
import { MATCH_RULES } from "../declared/modes";
import { menu } from "../menu/state";
import { pending } from "../report";
import { beginLayout, isScreenForgotten, needsPaint, PANEL_RULES, slice } from "./boxes";
import { BOARD_HEIGHT, BOARD_TOP, BOARD_WIDTH, FRAME_BOTTOM, FRAME_LEFT } from "./layout";
import { FRAME_RIGHT, FRAME_TOP } from "./layout";
import { drawLeftMargin, drawRightMargin } from "./margins";
import { drawMenu } from "./menu-pages";
import { drawOtherSide } from "./other-side";
import { drawPanel, panelRows } from "./panel";
import { drawSelfTest } from "./self-test";
import { paintPaper, pen } from "./text";
import { drawPiece, drawStack, forgetWell } from "./well";

/** A third of a millisecond on the small panel's wire. */
const SLICE_PIXELS = 180;
const NO_LIMIT = 1 << 30;

/** Those whose layout changes in mid-game are last, as that repaints all that follow. */
enum Part {
  Piece,
  Stack,
  Surround,
  LeftMargin,
  RightMargin,
  OtherSide,
  Hud,
  Panel,
  End,
}

/** Where each part's boxes begin, which is where those of the part before ended. */
const firstBox = changetype<Words>(memory.data((Part.End + 1) * 4, 4));

enum Layout {
  Menu = -2,
  SelfTest,
  /** And others after a change of mode or a visit to the menu. */
  Game,
}

@unmanaged
class Screen {
  /** The present layout began with one fill of the whole screen. */
  wasCleared: i32;
}
const screen = changetype<Screen>(memory.data(offsetof<Screen>(), 4));

export function drawScreen(): void {
  pending.partsDrawn = 0;
  while (drawPart(NO_LIMIT));
}

export function drawScreenSlice(): bool {
  return drawPart(SLICE_PIXELS);
}

/** True if more is left. */
function drawPart(pixels: i32): bool {
  const part = pending.partsDrawn;
  if (part == Part.End) return false;
  slice.pixelsLeft = part == Part.Piece ? NO_LIMIT : pixels;
  slice.next = firstBox[part];
  pen.paper = Colour.Background;

  if (part == Part.Piece) drawFirstPart();
  else if (menu.page) pending.partsDrawn = Part.End - 1;
  else if (part == Part.Stack) drawStack();
  else if (part == Part.Surround) drawSurround();
  else if (part == Part.LeftMargin) drawLeftMargin();
  else if (part == Part.RightMargin) drawRightMargin();
  else if (part == Part.Hud) drawHud();
  else if (rules.has(MATCH_RULES) && part == Part.OtherSide) drawOtherSide();
  else if (rules.has(PANEL_RULES) && part == Part.Panel) drawPanel();

  if (slice.pixelsLeft > 0) firstBox[++pending.partsDrawn] = slice.next;
  return pending.partsDrawn != Part.End;
}

/** Nobody waits for a piece in the menu, so that is drawn whole. */
function drawFirstPart(): void {
  const clears = isScreenForgotten() || menu.page != Page.Closed;
  if (beginLayout(layout())) {
    screen.wasCleared = i32(clears);
    if (clears) fill(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, Colour.Background);
    if (menu.page == Page.SelfTest) border(Colour.White);
    forgetWell(clears);
  }
  if (menu.page == Page.SelfTest) drawSelfTest();
  else if (menu.page) drawMenu();
  else drawPiece(rules.has(PANEL_RULES) ? panelRows() : 0);
}

function layout(): i32 {
  if (menu.page) return menu.page == Page.SelfTest ? Layout.SelfTest : Layout.Menu;
  return Layout.Game + menu.turns * MAX_MODES + game.mode;
}

/** The frame, and the background outside it. */
function drawSurround(): void {
  if (!needsPaint(1, 0)) return;
  if (!screen.wasCleared) {
    paintPaper(0, 0, SCREEN_WIDTH, FRAME_TOP);
    paintPaper(0, FRAME_TOP, FRAME_LEFT, SCREEN_HEIGHT - FRAME_TOP);
    paintPaper(
      FRAME_RIGHT + 1,
      FRAME_TOP,
      SCREEN_WIDTH - FRAME_RIGHT - 1,
      SCREEN_HEIGHT - FRAME_TOP,
    );
    paintPaper(FRAME_LEFT, FRAME_BOTTOM + 1, BOARD_WIDTH + 2, SCREEN_HEIGHT - FRAME_BOTTOM - 1);
  }
  pen.paper = Colour.Frame;
  paintPaper(FRAME_LEFT, FRAME_TOP, BOARD_WIDTH + 2, 1);
  paintPaper(FRAME_LEFT, FRAME_BOTTOM, BOARD_WIDTH + 2, 1);
  paintPaper(FRAME_LEFT, BOARD_TOP, 1, BOARD_HEIGHT);
  paintPaper(FRAME_RIGHT, BOARD_TOP, 1, BOARD_HEIGHT);
}
