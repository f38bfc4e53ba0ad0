// The menu's lists. Every page paints all eight rows, so one replaces another with no clearing.
import { Colour, Font, PICTURE_LEFT, PICTURE_WIDTH } from "rdc-tetris/console";
import { Keeps, Mode, Page, RECORDS_PER_MODE, Setting, Unit } from "../contract";
import { hasLevels, rulesOf } from "../engine/modes";
import { recordOf } from "../engine/records";
import { buttonMap } from "../input/button-map";
import { answers, REMAPPED_JOBS } from "../menu/remap";
import {
  FAST_ROW,
  Item,
  MAIN_ROWS,
  menu,
  Outcome,
  SETTINGS_ROWS,
  VISIBLE_ROWS,
} from "../menu/state";
import { rowOf, settings } from "../settings";
import { beginLayout, needsPaint, paintRectangle } from "./boxes";
import { HEADER_HEIGHT, MENU_ROW_HEIGHT } from "./layout";
import { ITEM_HELP, ITEMS, JOBS, POSITIONS } from "./menu-words";
import { Align, movePen, pen, print, printPair, Text, useFont } from "./text";
import { BLANK, DASH, nameOf, NUMBER, recordFormat } from "./words";

const LIST_HEIGHT = VISIBLE_ROWS * MENU_ROW_HEIGHT;
const FOOTER_TOP = HEADER_HEIGHT + LIST_HEIGHT;
const SHORT_LABEL = 44;
const LONG_LABEL = 88;
const BAR_WIDTH = 2;
const KEYS = ascii("#2/#3 MOVE #6/#7 SET #5 OK #4 BACK");

export function drawMenu(): void {
  // The footer names buttons, so a new map makes a new layout.
  beginLayout(buttonMap.digits * (Page.SelfTest + 1) + menu.page);
  movePen(PICTURE_LEFT, 0, PICTURE_WIDTH);
  useFont(Font.Large, Colour.Cyan);
  pen.align = Align.Centre;
  print(menu.page == Page.Main ? ascii("Menu") : ITEMS[Item.Records + menu.page - Page.Records]);
  pen.ink = Colour.White;

  if (menu.page == Page.Main) drawMain();
  else if (menu.page == Page.Records) drawRecords();
  else if (menu.page == Page.Settings) drawSettings();
  else drawRemap();
}

function drawMain(): void {
  drawMode(menu.mode);
  drawRow(
    Item.Level,
    ITEMS[Item.Level],
    SHORT_LABEL,
    hasLevels(menu.mode) ? NUMBER : DASH,
    menu.level,
  );
  for (let item = <i32>Item.Start; item < MAIN_ROWS; item++) drawPlainRow(item, ITEMS[item]);

  let help: Text = rulesOf(menu.mode).help;
  if (menu.row > Item.Start) help = ITEM_HELP[menu.row - Item.Records];
  if (menu.outcome == Outcome.Remapped) help = ascii("New buttons saved");
  if (menu.outcome == Outcome.Cancelled) help = ascii("Cancelled: buttons unchanged");
  drawFooter(help, KEYS);
}

function drawMode(mode: Mode): void {
  drawRow(Item.Mode, ITEMS[Item.Mode], SHORT_LABEL, nameOf(mode), 0);
}

function drawRecords(): void {
  const mode = menu.browsed;
  drawMode(mode);
  const isTally = rulesOf(mode).keeps == Keeps.Wins;
  const count = isTally ? 2 : RECORDS_PER_MODE;
  for (let position = 0; position < count; position++) {
    const record = recordOf(mode, position);
    const label = POSITIONS[isTally ? RECORDS_PER_MODE + position : position];
    drawRow(-1, label, SHORT_LABEL, recordFormat(mode, record), record);
  }
  drawFooter(rulesOf(mode).help, ascii("#6/#7 MODE  #4 BACK"));
}

function drawSettings(): void {
  drawScrollBar();
  pen.width = PICTURE_WIDTH - BAR_WIDTH;
  let help: Text =
    menu.row == FAST_ROW ? ascii("No waits, five previews") : ascii("Resets settings and buttons");
  for (let row = menu.top; row < menu.top + VISIBLE_ROWS; row++) {
    if (row < FAST_ROW) drawSetting(row);
    else if (row == menu.row && menu.outcome) drawPlainRow(row, ascii("Sure?  #7: Yes"));
    else drawPlainRow(row, row == FAST_ROW ? ascii("Fast preset") : ascii("Defaults"));
  }
  if (menu.row < FAST_ROW) {
    help = isIgnored(menu.row) ? ascii("Not used in this mode") : rowOf(menu.row).help;
  }
  pen.width = PICTURE_WIDTH;
  drawFooter(help, KEYS);
}

function isIgnored(setting: Setting): bool {
  return (rowOf(setting).needs & ~rulesOf(menu.mode).flags) != 0;
}

function drawSetting(setting: Setting): void {
  const value = settings[setting];
  const position = value ? ascii("On") : ascii("Off");
  const format = rowOf(setting).unit == Unit.Switch ? position : NUMBER;
  if (isIgnored(setting)) pen.ink = Colour.Frame;
  drawRow(setting, rowOf(setting).label, LONG_LABEL, format, value);
}

function drawScrollBar(): void {
  if (!needsPaint(1, menu.top)) return;
  const x = PICTURE_LEFT + PICTURE_WIDTH - BAR_WIDTH;
  const above = (menu.top * LIST_HEIGHT) / SETTINGS_ROWS;
  paintRectangle(x, HEADER_HEIGHT, BAR_WIDTH, LIST_HEIGHT, Colour.Empty);
  paintRectangle(
    x,
    HEADER_HEIGHT + above,
    BAR_WIDTH,
    (VISIBLE_ROWS * LIST_HEIGHT) / SETTINGS_ROWS,
    Colour.Dim,
  );
}

function drawRemap(): void {
  pen.ink = Colour.Dim;
  print(ascii("Press the\nbutton for..."));
  pen.y += pen.lineHeight;
  pen.ink = Colour.White;
  for (let row = 0; row < REMAPPED_JOBS; row++) {
    drawRow(row, JOBS[row], LONG_LABEL, row < menu.row ? NUMBER : BLANK, answers[row] + 1);
  }
  drawFooter(ascii("Each needs its own button"), ascii("Wait 10 s to cancel"));
}

/** In the pen's ink, which is white again afterwards. White turns yellow in the selected row. */
function drawRow(row: i32, label: Text, labelWidth: i32, format: Text, value: i32): void {
  const selected = row == menu.row;
  if (selected && pen.ink == Colour.White) pen.ink = Colour.Yellow;
  pen.paper = selected ? Colour.Panel : Colour.Background;
  pen.inset = 4;
  printPair(label, labelWidth, format, value);
  pen.ink = Colour.White;
}

function drawPlainRow(row: i32, label: Text): void {
  drawRow(row, label, pen.width, BLANK, 0);
}

function drawFooter(help: Text, keys: Text): void {
  while (pen.y < FOOTER_TOP) drawPlainRow(-1, BLANK);
  useFont(Font.Small, Colour.Cyan);
  pen.lineHeight = 8;
  pen.paper = Colour.Background;
  pen.align = Align.Centre;
  print(help);
  pen.ink = Colour.Dim;
  print(keys);
}
