// The menu's lists. Every page paints all eight rows, so one replaces another with no clearing.
import { Colour, Font, PICTURE_LEFT, PICTURE_WIDTH } from "../../console/contract";
import { RECORDS_PER_MODE, SETTING_COUNT } from "../contract";
import { hasLevels } from "../engine/modes";
import { recordOf } from "../engine/records";
import { answers, REMAPPED_JOBS } from "../menu/remap";
import { DEFAULTS_ROW, Item, MAIN_ITEMS, menu, Page } from "../menu/state";
import { buttonOfJob, isSwitch, settings } from "../settings";
import { HEADER_HEIGHT } from "./layout";
import { BLANK, DASH, MODE_NAMES, NUMBER, recordFormat } from "./words";
import { Align, Area, beginArea, movePen, pen, print, printPair, Text, useFont } from "./text";
import { ITEMS, JOBS, MODE_HELP, PAGE_TITLES, SETTING_HELP, SETTING_NAMES } from "./menu-words";
import { ITEM_HELP, POSITIONS } from "./menu-words";

const FOOTER_TOP = HEADER_HEIGHT + 8 * 16;
const SHORT_LABEL = 44;
const LONG_LABEL = 88;
const KEYS = ascii("#2/#3 MOVE #6/#7 SET #5 OK #4 BACK");

export function drawMenu(): void {
  // The footer names buttons, so a new map makes a new layout.
  const map = buttonOfJob.wordAt(0) | (buttonOfJob.wordAt(4) << 4);
  beginArea(Area.Menu, Area.End, map + menu.page);
  movePen(PICTURE_LEFT, 0, PICTURE_WIDTH);
  useFont(Font.Large, Colour.Cyan);
  pen.align = Align.Centre;
  print(PAGE_TITLES[menu.page - Page.Main]);

  if (menu.page == Page.Main) drawMain();
  else if (menu.page == Page.Records) drawRecords();
  else if (menu.page == Page.Settings) drawSettings();
  else drawRemap();
}

function drawMain(): void {
  drawRow(menu.row == Item.Mode, ITEMS[Item.Mode], SHORT_LABEL, MODE_NAMES[menu.mode], 0);
  const level = hasLevels(menu.mode) ? NUMBER : DASH;
  drawRow(menu.row == Item.Level, ITEMS[Item.Level], SHORT_LABEL, level, menu.level);
  for (let item = <i32>Item.Start; item < MAIN_ITEMS; item++) {
    drawPlainRow(menu.row == item, ITEMS[item]);
  }
  drawFooter(
    menu.row <= Item.Start ? MODE_HELP[menu.mode] : ITEM_HELP[menu.row - Item.Records],
    KEYS,
  );
}

function drawRecords(): void {
  drawRow(true, ITEMS[Item.Mode], SHORT_LABEL, MODE_NAMES[menu.mode], 0);
  for (let position = 0; position < RECORDS_PER_MODE; position++) {
    const record = recordOf(menu.mode, position);
    drawRow(false, POSITIONS[position], SHORT_LABEL, recordFormat(menu.mode, record), record);
  }
  drawFooter(MODE_HELP[menu.mode], ascii("#6/#7 MODE  #4 BACK"));
}

function drawSettings(): void {
  for (let setting = 0; setting < SETTING_COUNT; setting++) {
    const value = settings[setting];
    const state = value ? ascii("On") : ascii("Off");
    const format = isSwitch(setting) ? state : NUMBER;
    drawRow(menu.row == setting, SETTING_NAMES[setting], LONG_LABEL, format, value);
  }
  drawPlainRow(menu.row == DEFAULTS_ROW, ascii("Defaults"));
  drawFooter(SETTING_HELP[menu.row], KEYS);
}

function drawRemap(): void {
  pen.ink = Colour.Dim;
  print(ascii("Press the\nbutton for..."));
  pen.y += pen.lineHeight;
  for (let row = 0; row < REMAPPED_JOBS; row++) {
    const format = row < menu.row ? NUMBER : BLANK;
    drawRow(menu.row == row, JOBS[row], LONG_LABEL, format, answers[row] + 1);
  }
  drawFooter(ascii("EACH NEEDS ITS OWN BUTTON"), ascii("WAIT 10 S TO CANCEL"));
}

function drawRow(selected: bool, label: Text, labelWidth: i32, format: Text, value: i32): void {
  pen.ink = selected ? Colour.Yellow : Colour.White;
  pen.paper = selected ? Colour.Panel : Colour.Background;
  pen.inset = 4;
  printPair(label, labelWidth, format, value);
}

function drawPlainRow(selected: bool, label: Text): void {
  drawRow(selected, label, PICTURE_WIDTH, BLANK, 0);
}

function drawFooter(help: Text, keys: Text): void {
  while (pen.y < FOOTER_TOP) drawPlainRow(false, BLANK);
  useFont(Font.Small, Colour.Cyan);
  pen.lineHeight = 8;
  pen.paper = Colour.Background;
  pen.align = Align.Centre;
  print(help);
  pen.ink = Colour.Dim;
  print(keys);
}
