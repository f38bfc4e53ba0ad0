// Writes the block, and makes a game of what a block of either format holds.
import { BlockKind } from "rdc-tetris/console";
import { Dropped, Page } from "../contract";
import { emptyBoard, findFullRows, FLOOR } from "../core/board";
import { Ending, game, MAX_LINES, MAX_SCORE } from "../core/game";
import { findLanding, fits } from "../core/piece";
import { emptyQueue, fillQueue } from "../core/queue";
import { isModeBuilt, rules, useRulesOf } from "../core/rules";
import { updateLevel } from "../core/scoring";
import { Rule } from "../declared/modes";
import { FIRST_MODE } from "../declared/tables";
import { menu } from "../menu/state";
import { plan } from "../parts/bot/search";
import { RECORD_COUNT, records } from "../parts/records";
import { pending, restartSaving } from "../report";
import { forgetSettings } from "../settings";
import { beginReading, beginWriting, endWriting } from "./block";
import { readFirstCells, readFirstGame, readFirstPreferences } from "./format-1";
import { HAS_NEW_PIECES } from "./new-pieces";
import { LAST_SECTION, Section, transfer, transferPart } from "./sections";

/** Twelve days, which leaves as long again before the clock would overflow. */
const MAX_PLAYED_MS: u32 = 1 << 30;

export enum Loaded {
  /** All is at its default. */
  Nothing,
  /** The settings, records, mode and starting level. The game was over, or has been dropped. */
  Preferences,
  StoredGame,
  Snapshot,
}

@unmanaged
class Writer {
  /** Of `pending.savingSection`. */
  part: i32;
}
const writer = changetype<Writer>(memory.data(offsetof<Writer>(), 4));

export function writeBlock(kind: BlockKind): void {
  restartSaving();
  while (writeSlice(kind));
}

/** Writes a little more of the block. True if more is left. */
export function writeSlice(kind: BlockKind): bool {
  const section = pending.savingSection;
  if (section > LAST_SECTION) {
    endWriting();
    restartSaving();
    return false;
  }
  if (!section) {
    game.isSnapshot = i32(kind == BlockKind.Snapshot);
    game.inSelfTest = i32(menu.page == Page.SelfTest);
    beginWriting();
  } else if (transferPart(section, writer.part++)) {
    return true;
  }
  writer.part = 0;
  pending.savingSection++;
  return true;
}

/** For a format that `beginReading` gave. 0 leaves the defaults. */
export function readPreferences(format: i32): void {
  restartSaving();
  forgetSettings();
  records.clear(0, RECORD_COUNT);
  if (format == 1) {
    readFirstPreferences();
  } else if (format) {
    transfer(Section.Settings);
    transfer(Section.LaterSettings);
    transfer(Section.Records);
  }
}

/** `game` must be blank. Unless it is then loaded, only its mode and starting level hold. */
export function readBlock(): Loaded {
  const format = beginReading();
  readPreferences(format);
  if (format == 1) {
    readFirstGame();
  } else if (format) {
    transfer(Section.Game);
    transfer(Section.LaterGame);
    if (HAS_NEW_PIECES) transfer(Section.NewPieces);
  }
  const hasMode = isModeBuilt(game.mode);
  if (!hasMode) game.mode = FIRST_MODE;
  useRulesOf(game.mode);
  clampGame();
  if (!format) return Loaded.Nothing;

  emptyBoard();
  emptyQueue();
  if (format == 1) {
    readFirstCells();
  } else {
    transfer(Section.Board);
    transfer(Section.Queue);
    transfer(Section.Opponent);
  }
  if (hasMode && !isPossible()) game.dropped = Dropped.Faulty;
  // Nobody misses a stored game that was over.
  if (!hasMode && (game.isSnapshot || !game.ending)) game.dropped = Dropped.NotBuilt;
  if (game.dropped || !hasMode) return Loaded.Preferences;

  updateLevel();
  fillQueue();
  if (game.piece) findLanding();
  else game.fullRows = findFullRows();
  game.savedAtMs = game.playedMs;
  // The other controller has gone on since any save, so a linked match cannot be resumed.
  if (rules.has(Rule.Linked) && (game.ending || !game.isSnapshot)) return Loaded.Preferences;
  if (!game.isSnapshot) return game.ending ? Loaded.Preferences : Loaded.StoredGame;
  if (game.inSelfTest) menu.page = Page.SelfTest;
  return Loaded.Snapshot;
}

/** Any value of the other fields does no harm. */
function clampGame(): void {
  game.startingLevel = min(max(game.startingLevel, 1), rules.levels);
  game.ending = min(game.ending, Ending.Won);
  game.playedMs = min<u32>(game.playedMs, MAX_PLAYED_MS);
  game.score = min(game.score, MAX_SCORE);
  game.lines = min(game.lines, MAX_LINES);
  game.place = min(game.place, FLOOR);
  game.garbageCleared = min(game.garbageCleared, rules.goalRows);
  // An anticlockwise turn is stored as three quarters.
  if (game.turnOnEntry == 3) game.turnOnEntry = -1;
}

/** Values that are each in range can still make no game together. */
function isPossible(): bool {
  if (rules.has(Rule.Opponent) && !plan.piece) return false;
  if (!game.piece) return !game.waiting || game.ending != Ending.None;
  return !game.ending && !game.flashMs && fits(game.place, game.rotation);
}
