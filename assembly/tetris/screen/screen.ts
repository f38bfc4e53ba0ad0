// The picture is a function of the state. Each part paints only where it differs from the last time.
import { Colour, SCREEN_HEIGHT, SCREEN_WIDTH } from "../../console/contract";
import { Setting } from "../contract";
import { game, isStopped } from "../engine/game";
import { Rule, rules } from "../engine/modes";
import { border, fill } from "../../console/hal";
import { menu, Page } from "../menu/state";
import { drawHeader } from "./header";
import { drawMargins } from "./margins";
import { drawMenu } from "./menu-pages";
import { drawPanel } from "./panel";
import { drawSelfTest } from "./self-test";
import { Area, beginArea, pen } from "./text";
import { drawFrame, drawWell } from "./well";
import { settings } from "../settings";

enum Layout {
  Menu = 1,
  SelfTest,
  /** And one more for each mode and each setting that moves or restyles things. */
  Game,
}

export function drawScreen(): void {
  const cleared = beginArea(Area.Screen, Area.End, layout());
  if (cleared) fill(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, Colour.Background);
  pen.paper = Colour.Background;

  if (menu.page == Page.SelfTest) {
    if (cleared) border(Colour.White);
    drawSelfTest();
  } else if (menu.page) {
    drawMenu();
  } else {
    if (cleared) drawFrame();
    drawGame(cleared);
  }
}

function layout(): i32 {
  if (menu.page) return menu.page == Page.SelfTest ? Layout.SelfTest : Layout.Menu;
  const style = (settings[Setting.Stats] << 1) | settings[Setting.Patterns];
  return Layout.Game + ((game.mode << 2) | style);
}

function drawGame(cleared: bool): void {
  const hasPanel = isStopped() && (rules.flags & Rule.Panels) != 0;
  drawPanel(hasPanel, cleared);
  // The player is waiting for the piece, so the well goes before the text around it.
  drawWell(hasPanel);
  pen.paper = Colour.Background;
  drawHeader();
  drawMargins();
}
