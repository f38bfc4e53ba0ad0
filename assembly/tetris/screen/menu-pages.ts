// The menu's lists. Every page paints all eight rows, so one replaces another with no clearing.
import { Colour, Font, PICTURE_LEFT, PICTURE_WIDTH, Shorts } from "rdc-tetris/console";
import { Page, RECORDS_PER_MODE } from "../contract";
import { Keeps, Mode, Rule } from "../declared/modes";
import { Setting, Unit } from "../declared/settings";
import { BUILT_RULES, builtSetting, COMMON_RULES, HAS_LEVELS } from "../declared/tables";
import { HAS_LONG_VALUES, HAS_WINS, modeRow, settingRow } from "../declared/tables";
import { FORMAT, HELP, JOB, MENU, MENU_LABEL, REMAP, SWITCH } from "../declared/words";
import { buttonMap } from "../input/button-map";
import { answers, REMAPPED_JOBS } from "../menu/remap";
import { FAST_ROW, HAS_MODES, Item, MAIN_ROWS, menu, Outcome, SETTINGS_ROWS } from "../menu/state";
import { VISIBLE_ROWS } from "../menu/state";
import { recordOf } from "../parts/records";
import { settings } from "../settings";
import { beginLayout, needsPaint, paintRectangle } from "./boxes";
import { HUD_HEIGHT, MENU_ROW_HEIGHT } from "./layout";
import { recordFormat } from "./records";
import { Align, movePen, pen, print, printPair, Text, useFont } from "./text";

const LIST_HEIGHT = VISIBLE_ROWS * MENU_ROW_HEIGHT;
const FOOTER_TOP = HUD_HEIGHT + LIST_HEIGHT;
const SHORT_LABEL = 44;
const LONG_LABEL = 88;
const BAR_WIDTH = 2;
/** For a value of over three digits. */
const MIDDLE_LABEL = 72;
/** Otherwise no mode ignores a setting that is built. */
const RULES_DIFFER = BUILT_RULES != COMMON_RULES;

/** By Item, from Start. */
const ITEMS = changetype<Shorts>(
  memory.data<u16>([MENU.start, MENU.records, MENU.settings, MENU.remap, MENU.selfTest]),
);
/** By Item, from Records. */
const ITEM_HELP = changetype<Shorts>(
  memory.data<u16>([HELP.records, HELP.settings, HELP.remap, HELP.selfTest]),
);
/** The places among the records, and then the two of a mode that keeps wins. */
const POSITIONS = changetype<Shorts>(
  memory.data<u16>([
    MENU_LABEL.first,
    MENU_LABEL.second,
    MENU_LABEL.third,
    MENU_LABEL.fourth,
    MENU_LABEL.fifth,
    HAS_WINS ? MENU_LABEL.wins : FORMAT.blank,
    HAS_WINS ? MENU_LABEL.level : FORMAT.blank,
  ]),
);
/** In the order in which the remap page asks for them. */
const JOBS = changetype<Shorts>(
  memory.data<u16>([JOB.left, JOB.right, JOB.turnLeft, JOB.turnRight, JOB.drop, JOB.pause]),
);

export function drawMenu(): void {
  // The footer names buttons, so a new map makes a new layout.
  beginLayout(buttonMap.digits * (Page.SelfTest + 1) + menu.page);
  movePen(PICTURE_LEFT, 0, PICTURE_WIDTH);
  useFont(Font.Large, Colour.Cyan);
  pen.align = Align.Centre;
  print(menu.page == Page.Main ? MENU.title : ITEMS[menu.page - Page.Main]);
  pen.ink = Colour.White;

  if (menu.page == Page.Main) drawMain();
  else if (menu.page == Page.Records) drawRecords();
  else if (menu.page == Page.Settings) drawSettings();
  else drawRemap();
}

function drawMain(): void {
  if (HAS_MODES) drawMode(menu.mode);
  if (HAS_LEVELS) {
    const format = modeRow(menu.mode).levels > 1 ? FORMAT.number : FORMAT.dash;
    drawRow(Item.Level, MENU_LABEL.level, SHORT_LABEL, format, menu.level);
  }
  for (let item = <i32>Item.Start; item < MAIN_ROWS; item++)
    drawPlainRow(item, ITEMS[item - Item.Start]);

  let help: Text = modeRow(menu.mode).help;
  if (menu.row > Item.Start) help = ITEM_HELP[menu.row - Item.Records];
  if (menu.outcome == Outcome.Remapped) help = HELP.remapped;
  if (menu.outcome == Outcome.Cancelled) help = HELP.cancelled;
  drawFooter(help, HELP.keys);
}

function drawMode(mode: Mode): void {
  drawRow(Item.Mode, MENU_LABEL.mode, SHORT_LABEL, modeRow(mode).name, 0);
}

function drawRecords(): void {
  const mode = menu.browsed;
  drawMode(mode);
  const isTally = HAS_WINS && modeRow(mode).keeps == Keeps.Wins;
  const count = isTally ? 2 : RECORDS_PER_MODE;
  for (let position = 0; position < count; position++) {
    const record = recordOf(mode, position);
    const label = POSITIONS[isTally ? RECORDS_PER_MODE + position : position];
    drawRow(-1, label, SHORT_LABEL, recordFormat(mode, record), record);
  }
  drawFooter(modeRow(mode).help, HAS_MODES ? HELP.recordKeys : HELP.backKey);
}

function drawSettings(): void {
  drawScrollBar();
  pen.width = PICTURE_WIDTH - BAR_WIDTH;
  let help: Text = HELP.defaults;
  if (menu.row == FAST_ROW) help = BUILT_RULES & Rule.Previews ? HELP.fastPreset : HELP.noWaits;
  for (let row = menu.top; row < menu.top + VISIBLE_ROWS; row++) {
    if (row < FAST_ROW) drawSetting(row);
    else if (row == menu.row && menu.outcome) drawPlainRow(row, MENU.question);
    else drawPlainRow(row, row == FAST_ROW ? MENU.fastPreset : MENU.defaults);
  }
  if (menu.row < FAST_ROW) {
    const setting = builtSetting(menu.row);
    help = RULES_DIFFER && isIgnored(setting) ? HELP.ignored : settingRow(setting).help;
  }
  pen.width = PICTURE_WIDTH;
  drawFooter(help, HELP.keys);
}

function isIgnored(setting: Setting): bool {
  return (settingRow(setting).needs & ~modeRow(menu.mode).flags) != 0;
}

function drawSetting(row: i32): void {
  const setting = builtSetting(row);
  const declared = settingRow(setting);
  const value = settings[setting];
  const position = value ? SWITCH.on : SWITCH.off;
  const format = declared.unit == Unit.Switch ? position : FORMAT.number;
  if (RULES_DIFFER && isIgnored(setting)) pen.ink = Colour.Frame;
  const labelWidth = HAS_LONG_VALUES && declared.highest > 999 ? MIDDLE_LABEL : LONG_LABEL;
  drawRow(row, declared.label, labelWidth, format, value);
}

function drawScrollBar(): void {
  if (!needsPaint(1, menu.top)) return;
  const x = PICTURE_LEFT + PICTURE_WIDTH - BAR_WIDTH;
  const above = (menu.top * LIST_HEIGHT) / SETTINGS_ROWS;
  paintRectangle(x, HUD_HEIGHT, BAR_WIDTH, LIST_HEIGHT, Colour.Empty);
  paintRectangle(
    x,
    HUD_HEIGHT + above,
    BAR_WIDTH,
    (VISIBLE_ROWS * LIST_HEIGHT) / SETTINGS_ROWS,
    Colour.Dim,
  );
}

function drawRemap(): void {
  pen.ink = Colour.Dim;
  print(REMAP.request);
  pen.y += pen.lineHeight;
  pen.ink = Colour.White;
  for (let row = 0; row < REMAPPED_JOBS; row++) {
    drawRow(
      row,
      JOBS[row],
      LONG_LABEL,
      row < menu.row ? FORMAT.number : FORMAT.blank,
      answers[row] + 1,
    );
  }
  drawFooter(HELP.remapRule, HELP.remapKeys);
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
  drawRow(row, label, pen.width, FORMAT.blank, 0);
}

function drawFooter(help: Text, keys: Text): void {
  while (pen.y < FOOTER_TOP) drawPlainRow(-1, FORMAT.blank);
  useFont(Font.Small, Colour.Cyan);
  pen.lineHeight = 8;
  pen.paper = Colour.Background;
  pen.align = Align.Centre;
  print(help);
  pen.ink = Colour.Dim;
  print(keys);
}
