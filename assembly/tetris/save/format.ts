// Writes the block, and makes a game of what a block of either format holds.
import { BlockKind } from "rdc-tetris/console";
import { plan } from "../bot/search";
import { Mode, MODE_COUNT, Page, ROWS, Rule } from "../contract";
import { emptyBoard, findFullRows, FLOOR, MAX_HIDDEN_ROWS } from "../engine/board";
import { Ending, game, MAX_LINES, MAX_SCORE, updateLevel } from "../engine/game";
import { rules, useRulesOf } from "../engine/modes";
import { findLanding, fits } from "../engine/piece";
import { emptyQueue, fillPreviews } from "../engine/queue";
import { RECORD_COUNT, records } from "../engine/records";
import { menu } from "../menu/state";
import { pending, restartSaving } from "../report";
import { restoreDefaults } from "../settings";
import { beginReading, beginWriting, endWriting } from "./block";
import { readFirstCells, readFirstGame, readFirstPreferences } from "./format-1";
import { LAST_SECTION, Section, transfer, transferPart } from "./sections";

/** Twelve days, which leaves as long again before the clock would overflow. */
const MAX_PLAYED_MS: u32 = 1 << 30;

export enum Loaded {
  /** All is at its default. */
  Nothing,
  /** The settings, records, mode and starting level; the game was impossible. */
  Dropped,
  /** Likewise, but the game was over. */
  Finished,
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
    game.isSnapshot = <i32>(kind == BlockKind.Snapshot);
    game.inSelfTest = <i32>(menu.page == Page.SelfTest);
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
  restoreDefaults();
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
  }
  const knowsMode = game.mode < MODE_COUNT;
  if (!knowsMode) game.mode = Mode.Classic;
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
  if (!knowsMode || !isPossible()) return Loaded.Dropped;

  updateLevel();
  fillPreviews();
  const fullRows = findFullRows(0, MAX_HIDDEN_ROWS + ROWS);
  if (game.piece) {
    findLanding();
    game.setUpFullRows = fullRows;
  } else {
    game.fullRows = fullRows;
  }
  game.savedAtMs = game.playedMs;
  // The other controller has gone on since any save, so a linked match cannot be resumed.
  if (rules.flags & Rule.Linked && (game.ending || !game.isSnapshot)) return Loaded.Finished;
  if (!game.isSnapshot) return game.ending ? Loaded.Finished : Loaded.StoredGame;
  if (game.inSelfTest) menu.page = Page.SelfTest;
  return Loaded.Snapshot;
}

/** Any value of the other fields does no harm. */
function clampGame(): void {
  game.startingLevel = min(max(game.startingLevel, 1), <i32>rules.levels);
  game.ending = min(game.ending, Ending.Won);
  game.playedMs = min<u32>(game.playedMs, MAX_PLAYED_MS);
  game.score = min(game.score, MAX_SCORE);
  game.lines = min(game.lines, MAX_LINES);
  game.place = min(game.place, FLOOR);
  game.garbageCleared = min(game.garbageCleared, <i32>rules.goalRows);
  // An anticlockwise turn is stored as three quarters.
  if (game.turnOnEntry == 3) game.turnOnEntry = -1;
}

/** Values that are each in range can still make no game together. */
function isPossible(): bool {
  if (rules.flags & Rule.Opponent && !plan.piece) return false;
  if (!game.piece) return !game.waiting || game.ending != Ending.None;
  return !game.ending && !game.flashMs && fits(game.place, game.rotation);
}
