// Format 1, field by field. Players' saves and replays depend on this order and on these ranges:
// a change needs a new version in block.ts, and must go on reading this one.
import { BlockKind, BUTTON_COUNT, BUTTON_MASK } from "../../console/contract";
import {
  COLUMNS,
  MAX_SCRIPTED_PIECES,
  MAX_STARTING_LEVEL,
  Mode,
  Piece,
  SETTING_COUNT,
} from "../contract";
import { board, emptyBoard, FLOOR, ROW, topRow } from "../engine/board";
import { Ending, game, MAX_COMBO, MAX_LINES, MAX_SCORE, updateLevel } from "../engine/game";
import { dealer } from "../engine/lifecycle";
import { useRulesOf } from "../engine/modes";
import { findLanding, fits, MAX_AIR_LIFTS, MAX_LOCK_RESTARTS } from "../engine/piece";
import { emptyQueue, fillPreviews, queue } from "../engine/queue";
import { RECORD_COUNT, records } from "../engine/records";
import { menu, Page } from "../menu/state";
import { buttonOfJob, HIGHEST, LOWEST, settings } from "../settings";
import { beginReading, beginWriting, endWriting, everyFieldWasInRange } from "./block";
import { field, flag, upTo, word } from "./block";

/** Twelve days, which leaves as long again before the clock would overflow. */
const MAX_PLAYED_MS: u32 = 1 << 30;

export enum Loaded {
  Nothing,
  /** The settings, records, mode and starting level, but no game that can go on. */
  Preferences,
  StoredGame,
  Snapshot,
}

export function writeBlock(kind: BlockKind): void {
  beginWriting();
  preferenceFields();
  flag(kind == BlockKind.Snapshot);
  flag(menu.page == Page.SelfTest);
  gameFields();
  cellFields();
  endWriting();
}

export function readPreferences(): bool {
  return beginReading() && preferenceFields() && everyFieldWasInRange();
}

/** After Nothing or Preferences, whatever was not loaded holds rubbish and must be set afresh. */
export function readBlock(): Loaded {
  if (!readPreferences()) return Loaded.Nothing;
  const isSnapshot = flag(false);
  const inSelfTest = flag(false);
  gameFields();
  useRulesOf(game.mode);
  emptyBoard();
  emptyQueue();
  cellFields();
  if (!everyFieldWasInRange() || !isConsistent()) return Loaded.Preferences;

  updateLevel();
  fillPreviews();
  if (game.piece) findLanding();
  game.savedAtMs = game.playedMs;
  if (!isSnapshot) return game.ending ? Loaded.Preferences : Loaded.StoredGame;
  if (inSelfTest) menu.page = Page.SelfTest;
  return Loaded.Snapshot;
}

/** False if some job is left without a button of its own. */
function preferenceFields(): bool {
  for (let setting = 0; setting < SETTING_COUNT; setting++) {
    settings[setting] = field(settings[setting], LOWEST[setting], HIGHEST[setting]);
  }
  let mapped = 0;
  for (let job = 0; job < BUTTON_COUNT; job++) {
    buttonOfJob[job] = upTo(buttonOfJob[job], BUTTON_COUNT - 1);
    mapped |= 1 << buttonOfJob[job];
  }
  for (let index = 0; index < RECORD_COUNT; index++) {
    records[index] = upTo(records[index], MAX_SCORE);
  }
  return mapped == BUTTON_MASK;
}

function gameFields(): void {
  game.mode = upTo(game.mode, Mode.Five);
  game.startingLevel = field(game.startingLevel, 1, MAX_STARTING_LEVEL);
  game.paused = flag(game.paused);
  game.waiting = flag(game.waiting);
  game.ending = upTo(game.ending, Ending.Won);
  game.playedMs = word(game.playedMs);
  game.score = upTo(game.score, MAX_SCORE);
  game.lines = upTo(game.lines, MAX_LINES);
  game.piece = upTo(game.piece, Piece.L);
  game.rotation = upTo(game.rotation, 3);
  game.place = upTo(game.place, FLOOR);
  game.sinceFallMs = upTo(game.sinceFallMs, 1000);
  game.groundedMs = upTo(game.groundedMs, 500);
  game.lockRestarts = upTo(game.lockRestarts, MAX_LOCK_RESTARTS);
  game.airLifts = upTo(game.airLifts, MAX_AIR_LIFTS);
  game.lowestRow = upTo(game.lowestRow, FLOOR / ROW);
  game.turnedLast = flag(game.turnedLast);
  game.heldPiece = upTo(game.heldPiece, Piece.L);
  game.swaps = upTo(game.swaps, 3);
  game.flashMs = upTo(game.flashMs, 150);
  game.turnOnEntry = field(game.turnOnEntry, -1, 1);
  game.holdOnEntry = flag(game.holdOnEntry);
  game.combo = upTo(game.combo, MAX_COMBO);
  game.lastClearWasDifficult = flag(game.lastClearWasDifficult);
  game.random = word(game.random);
  game.bag = upTo(game.bag, 0xff);
  dealer.nextSeed = word(dealer.nextSeed);
}

function cellFields(): void {
  for (let row = topRow(); row < FLOOR; row += ROW) {
    for (let place = row; place < row + COLUMNS; place++) {
      board[place] = upTo(board[place], Piece.X);
    }
  }
  for (let index = 0; index < MAX_SCRIPTED_PIECES; index++) {
    queue[index] = upTo(queue[index], Piece.L);
    if (!queue[index]) break;
  }
}

/** Values that are each in range can still make no game together. */
function isConsistent(): bool {
  if (<u32>game.playedMs > MAX_PLAYED_MS) return false;
  if (!game.piece) return !game.waiting || game.ending != Ending.None;
  return !game.ending && !game.flashMs && fits(game.place, game.rotation);
}
