// Format 2, section by section. docs/internals/save-format.md describes it and says how it may grow.
// Every build reads and writes all the settings and records that any build can have, so those that
// it does not know pass through unchanged.
import { COLUMNS, MAX_MODES, MAX_SCRIPTED_NEW_PIECES, MAX_SCRIPTED_PIECES } from "../contract";
import { MAX_SETTINGS, RECORDS_PER_MODE } from "../contract";
import { board, FLOOR, ROW, topRow } from "../core/board";
import { game } from "../core/game";
import { queue } from "../core/queue";
import { rules } from "../core/rules";
import { Mode, Rule } from "../declared/modes";
import { Piece } from "../declared/pieces";
import { Setting } from "../declared/settings";
import { BUTTON_MAP_BITS, buttonMap, loadButtonMap } from "../input/button-map";
import { menu } from "../menu/state";
import { putRecord, recordOf } from "../parts/records";
import { changeSetting, settings, UNKNOWN } from "../settings";
import { beginSection, bits, endSection, isReading } from "./block";
import { FIRST_FIELDS, gameFields, LATER_FIELDS, NEWEST_FIELDS } from "./game-fields";
import { HAS_NEW_PIECES, layout, newPieceFields, NO_SUCH_MODE, widePiece } from "./new-pieces";
import { wideRowField } from "./new-pieces";
import { opponentFields } from "./opponent-fields";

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
  NewPieces,
}
export const LAST_SECTION = HAS_NEW_PIECES ? Section.NewPieces : Section.Opponent;

const FIRST_SETTING_COUNT = Setting.Log + 1;
const SIZE_BITS = 2;
const CELL_KINDS = Piece.X + 1;
const ROW_BITS = 32;
const PIECE_BITS = 3;
const COUNT_BITS = 3;
const RECORD_BITS = 24;

/** Reads or writes one short stretch of a section, counted from 0. False after the last. */
export function transferPart(section: Section, part: i32): bool {
  if (!part) beginSection(section);
  let hasMore: bool = false;
  if (section == Section.Settings) {
    if (part) settingField(part - 1);
    else loadButtonMap(bits(buttonMap.digits, BUTTON_MAP_BITS));
    hasMore = part < FIRST_SETTING_COUNT;
    if (!hasMore) logConsentField();
  } else if (section == Section.Game) {
    firstGameFields();
  } else if (section == Section.Board) {
    const row = FLOOR - ROW - part * ROW;
    if (HAS_NEW_PIECES && layout.isWide) wideRowField(row);
    else rowField(row);
    hasMore = row > topRow();
  } else if (section == Section.Queue) {
    hasMore = queueField(part);
  } else if (section == Section.Records) {
    recordFields(part);
    hasMore = part < MAX_MODES - 1;
  } else if (section == Section.LaterSettings) {
    const setting = FIRST_SETTING_COUNT + part;
    if (isReading() || settings[setting] != UNKNOWN) settingField(setting);
    hasMore = settings[setting] != UNKNOWN && setting < MAX_SETTINGS - 1;
  } else if (section == Section.LaterGame) {
    gameFields(LATER_FIELDS);
    menu.asksFirst = bits(menu.asksFirst, 1);
    gameFields(NEWEST_FIELDS);
  } else if (HAS_NEW_PIECES && section == Section.NewPieces) {
    newPieceFields();
  } else if (rules.has(Rule.Opponent)) {
    hasMore = opponentFields(part);
  }
  if (!hasMore) endSection();
  return hasMore;
}

export function transfer(section: Section): void {
  for (let part = 0; transferPart(section, part); part++);
}

function firstGameFields(): void {
  const mode = game.mode;
  const hidesMode = HAS_NEW_PIECES && !isReading();
  if (HAS_NEW_PIECES) layout.isWide = hidesMode;
  if (hidesMode) game.mode = NO_SUCH_MODE;
  gameFields(FIRST_FIELDS);
  if (hidesMode) game.mode = mode;
}

/** Each value says how wide it is, 1, 4, 9 or 16 bits, so that a setting's range may change. */
function settingField(setting: Setting): void {
  const value = settings[setting];
  const size = 1 + bits(i32(value > 1) + i32(value > 15) + i32(value > 511), SIZE_BITS);
  changeSetting(setting, bits(value, size * size));
}

/** Blocks that lack this bit are from when the log was on by default, so nobody had asked for it. */
function logConsentField(): void {
  settings[Setting.Log] &= bits(i32(!isReading()), 1);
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

/** False after the last piece. */
function queueField(index: i32): bool {
  const isWide = HAS_NEW_PIECES && layout.isWide;
  queue[index] = isWide ? widePiece(queue[index]) : bits(queue[index], PIECE_BITS);
  const most = isWide ? MAX_SCRIPTED_NEW_PIECES : MAX_SCRIPTED_PIECES;
  return queue[index] != Piece.None && index < most - 1;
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
