// Format 2, section by section. docs/save-format.md describes it and says how it may grow.
import { MAX_BLOCK_BYTES } from "rdc-tetris/console";
import { COLUMNS, Keeps, MAX_SCRIPTED_PIECES, Mode, MODE_COUNT, MODE_TABLE } from "../contract";
import { Piece, RECORDS_PER_MODE, ROWS, Rule, Setting, SETTING_COUNT } from "../contract";
import { SETTING_TABLE } from "../contract";
import { board, FLOOR, MAX_HIDDEN_ROWS, ROW, topRow } from "../engine/board";
import { rules } from "../engine/modes";
import { queue } from "../engine/queue";
import { putRecord, recordOf } from "../engine/records";
import { BUTTON_MAP_BITS, buttonMap, loadButtonMap } from "../input/button-map";
import { changeSetting, settings } from "../settings";
import { beginSection, bits, endSection, HEADER_BITS, isReading } from "./block";
import { SECTION_HEADER_BITS } from "./block";
import { FIELD_TABLE, FIRST_FIELD_COUNT, FIRST_FIELDS, gameFields } from "./game-fields";
import { LATER_FIELD_COUNT, LATER_FIELDS } from "./game-fields";
import { OPPONENT_BITS, opponentFields } from "./opponent-fields";

/** Permanent ids, in the order of writing. */
export enum Section {
  Settings = 1,
  Game,
  Board,
  Queue,
  Records,
  LaterSettings,
  LaterGame,
  Opponent,
}
export const LAST_SECTION = Section.Opponent;

const FIRST_SETTING_COUNT = Setting.Log + 1;
const SIZE_BITS = 2;
const LOG_CONSENT_BITS = 1;
const CELL_KINDS = Piece.X + 1;
const ROW_BITS = 32;
const PIECE_BITS = 3;
const COUNT_BITS = 3;
const RECORD_BITS = 24;

/** Reads or writes one short stretch of a section, counted from 0. False after the last. */
export function transferPart(section: Section, part: i32): bool {
  if (!part) beginSection(section);
  let hasMore = false;
  if (section == Section.Settings) {
    if (part) settingField(part - 1);
    else loadButtonMap(bits(buttonMap.digits, BUTTON_MAP_BITS));
    hasMore = part < FIRST_SETTING_COUNT;
    if (!hasMore) logConsentField();
  } else if (section == Section.Game) {
    gameFields(FIRST_FIELDS, FIRST_FIELD_COUNT);
  } else if (section == Section.Board) {
    const row = FLOOR - ROW - part * ROW;
    rowField(row);
    hasMore = row > topRow();
  } else if (section == Section.Queue) {
    queue[part] = bits(queue[part], PIECE_BITS);
    hasMore = queue[part] != Piece.None && part < MAX_SCRIPTED_PIECES - 1;
  } else if (section == Section.Records) {
    recordFields(part);
    hasMore = part < MODE_COUNT - 1;
  } else if (section == Section.LaterSettings) {
    hasMore = FIRST_SETTING_COUNT + part < SETTING_COUNT;
    if (hasMore) settingField(FIRST_SETTING_COUNT + part);
  } else if (section == Section.LaterGame) {
    gameFields(LATER_FIELDS, LATER_FIELD_COUNT);
  } else if (rules.flags & Rule.Opponent) {
    hasMore = opponentFields(part);
  }
  if (!hasMore) endSection();
  return hasMore;
}

export function transfer(section: Section): void {
  for (let part = 0; transferPart(section, part); part++);
}

/** Each value says how wide it is, 1, 4, 9 or 16 bits, so that a setting's range may change. */
function settingField(setting: Setting): void {
  const value = settings[setting];
  const size = 1 + bits(<i32>(value > 1) + <i32>(value > 15) + <i32>(value > 511), SIZE_BITS);
  changeSetting(setting, bits(value, size * size));
}

/** Blocks that lack this bit are from when the log was on by default, so nobody had asked for it. */
function logConsentField(): void {
  settings[Setting.Log] &= bits(<i32>!isReading(), LOG_CONSENT_BITS);
}

/** Ten digits of base nine. */
function rowField(row: i32): void {
  let digits: u32 = 0;
  for (let place = row + COLUMNS - 1; place >= row; place--) {
    digits = digits * CELL_KINDS + board[place];
  }
  let stored: u32 = bits(digits, ROW_BITS);
  if (stored == digits) return;
  for (let place = row; place < row + COLUMNS; place++) {
    board[place] = stored % CELL_KINDS;
    stored /= CELL_KINDS;
  }
}

function recordFields(mode: Mode): void {
  let count = 0;
  while (count < RECORDS_PER_MODE && recordOf(mode, count)) count++;
  count = bits(count, COUNT_BITS);
  for (let position = 0; position < count; position++) {
    const record = bits(recordOf(mode, position), RECORD_BITS);
    if (position < RECORDS_PER_MODE) putRecord(mode, position, record);
  }
}

// The worst case, in bits. The compiler works it out, and refuses a block that could overflow.

const MODE_BITS = COUNT_BITS + RECORDS_PER_MODE * RECORD_BITS;
const FIXED_BITS =
  HEADER_BITS +
  BUTTON_MAP_BITS +
  LOG_CONSENT_BITS +
  (ROWS + MAX_HIDDEN_ROWS) * ROW_BITS +
  MAX_SCRIPTED_PIECES * PIECE_BITS;

const FIRST_SETTING_BITS = sumOver(SETTING_TABLE, (row, index) =>
  index >= FIRST_SETTING_COUNT
    ? 0
    : SIZE_BITS + (row.highest > 511 ? 16 : row.highest > 15 ? 9 : row.highest > 1 ? 4 : 1),
);
const WORST_BITS =
  FIXED_BITS +
  LAST_SECTION * SECTION_HEADER_BITS +
  FIRST_SETTING_BITS +
  (SETTING_COUNT - FIRST_SETTING_COUNT) * (SIZE_BITS + 16) +
  sumOver(FIELD_TABLE, (row) => row.bits) +
  OPPONENT_BITS +
  sumOver(MODE_TABLE, (row) => (row.keeps == Keeps.Nothing ? COUNT_BITS : MODE_BITS));
if (WORST_BITS > MAX_BLOCK_BYTES * 8) {
  ERROR("A save no longer fits in the block: see docs/save-format.md");
}
