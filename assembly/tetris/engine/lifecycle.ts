// The changes of state: a game begins, pauses and ends; a piece enters, is swapped and locks.
import { clearFields, nextRandom, Report } from "rdc-tetris/console";
import { Mode, Piece, Rule, Setting } from "../contract";
import { ignoreHeldInputs, voidGestures } from "../input/inputs";
import { report, restartSaving } from "../report";
import { settings } from "../settings";
import { incoming, risingRows, takeRow } from "./attacks";
import { board, emptyBoard, findFullRows, findUsedRows, placeOf } from "./board";
import { putGarbage, raiseBoard, removeRows, topRow } from "./board";
import { forgetPresses, judgePresses } from "./faults";
import { Ending, game, requestSave, rowsDone, updateLevel } from "./game";
import { countGarbageCleared, raiseDueGarbage } from "./garbage";
import { rules, useRulesOf } from "./modes";
import { descend, stamp, tryEnter } from "./piece";
import { deal, emptyQueue, fillPreviews, GAME_BAG } from "./queue";
import { recordResult } from "./records";
import { payForLock } from "./scoring";

const ENTRY_COLUMN = 3;
const BOX_ROWS = 4;
const SAVE_EVERY_MS = 60_000;
export const COUNTDOWN_MS = 3000;

/** An empty game, with no piece dealt yet. */
export function prepareGame(mode: Mode, startingLevel: i32): void {
  const seed = game.nextSeed;
  const menuAsks = game.menuAsks;
  clearFields(game);
  game.menuAsks = menuAsks;
  incoming.ends = 0;
  game.mode = mode;
  game.startingLevel = startingLevel;
  game.random = seed;
  game.garbageRandom = game.nextSeed = nextRandom(GAME_BAG);
  game.firstRandom = game.random;
  useRulesOf(mode);
  game.waiting = <i32>((rules.flags & Rule.Waits) != 0);
  if (rules.flags & Rule.Timed) game.countdownMs = settings[Setting.Countdown] * COUNTDOWN_MS;
  updateLevel();
  emptyBoard();
  emptyQueue();
  game.garbageDue = rules.garbageRows;
  raiseDueGarbage();
}

export function beginGame(mode: Mode, startingLevel: i32): void {
  prepareGame(mode, startingLevel);
  fillPreviews();
  enter(deal());
  ignoreHeldInputs();
  report(Report.NewGame);
}

/** A new game at the player's wish. */
export function restart(mode: Mode, startingLevel: i32): void {
  // The save of a finished game already leads to a new one like it.
  const saveIsCurrent = game.ending && mode == game.mode && startingLevel == game.startingLevel;
  beginGame(mode, startingLevel);
  if (!saveIsCurrent) requestSave();
}

export function setPaused(paused: bool): void {
  game.paused = <i32>paused;
  voidGestures();
  report(paused ? Report.Pause : Report.Resume);
  if (paused) requestSave();
}

export function endGame(ending: Ending): void {
  clearFullRows();
  game.piece = Piece.None;
  game.ending = ending;
  voidGestures();
  recordResult();
  report(ending == Ending.Won ? Report.GameOver | Report.Win : Report.GameOver);
  requestSave();
}

/** Link has no piece to give until its sides have met. */
export function enter(piece: Piece): void {
  if (!piece) return;
  restartSaving();
  if (!tryEnter(piece, topRow() + ENTRY_COLUMN, 0)) endGame(Ending.Lost);
  else if (rules.hiddenRows) descend(1);
}

export function swapsLeft(): i32 {
  return max(<i32>rules.swapsPerGame, 1) - game.swaps;
}

/** Replaces or holds the piece, as the mode has it. */
export function trySwap(): bool {
  if (swapsLeft() <= 0) return false;
  game.swaps++;
  const fromHold = game.heldPiece;
  if (rules.flags & Rule.Hold) game.heldPiece = game.piece;
  forgetPresses();
  voidGestures();
  report(Report.Hold);
  enter(fromHold ? fromHold : deal());
  return true;
}

export function lock(): void {
  restartSaving();
  stamp(board, game.place, game.rotation, game.piece);
  game.fullRows = findFullRows(game.place, BOX_ROWS) | game.setUpFullRows;
  game.setUpFullRows = 0;
  game.pieces++;
  payForLock(popcnt(game.fullRows));
  judgePresses();
  game.piece = Piece.None;
  if (!rules.swapsPerGame) game.swaps = 0;
  voidGestures();
  report(Report.Lock);
  if (game.playedMs - game.savedAtMs >= SAVE_EVERY_MS) requestSave();

  if (rules.garbageRows) countGarbageCleared();
  if (incoming.ends && !game.fullRows) raiseWaitingGarbage();
  if (game.fullRows && rules.flags & Rule.Flash) game.flashMs = settings[Setting.ClearDelay];
  if (rules.goalRows && rowsDone() >= <i32>rules.goalRows) endGame(Ending.Won);
  else if (!game.flashMs) clearAndDeal();
}

function raiseWaitingGarbage(): void {
  let height = risingRows(incoming);
  raiseBoard(height);
  for (; height; height--) putGarbage(height, takeRow(incoming));
  // With the next piece as well, this step would be too long.
  game.flashMs = 1;
}

function clearFullRows(): void {
  removeRows(game.fullRows);
  game.fullRows = game.flashMs = 0;
}

export function clearAndDeal(): void {
  clearFullRows();
  raiseDueGarbage();
  if (findUsedRows(placeOf(0, rules.safeRow))) endGame(Ending.Lost);
  else enter(deal());
}
