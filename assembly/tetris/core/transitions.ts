// The edges of the state machine: a game begins, pauses and ends, and a piece enters and locks.
import { clearFields, nextRandom, Report } from "rdc-tetris/console";
import { State } from "../contract";
import { Mode, Rule } from "../declared/modes";
import { Piece } from "../declared/pieces";
import { ignoreHeldInputs, voidGestures } from "../input/inputs";
import { hasCellAbove } from "../parts/board-queries";
import { hasReachedGoal } from "../parts/goals";
import { exchangeHeld } from "../parts/hold";
import { beforeSpawn, onLock, onNewGame, onNewPiece, onSwap } from "../parts/hooks";
import { recordResult } from "../parts/records";
import { restartRepeatDelay } from "../parts/repeat";
import { report } from "../report";
import { board, emptyBoard, findFullRows, removeRows, topRow } from "./board";
import { Ending, game, requestSave } from "./game";
import { descend, stamp, tryEnter } from "./piece";
import { deal, emptyQueue, fillQueue, GAME_BAG } from "./queue";
import { rules, useRulesOf } from "./rules";
import { payForLock, updateLevel } from "./scoring";

const ENTRY_COLUMN = 3;

/** Any state to Spawn, with an empty board. */
export function prepareGame(mode: Mode, startingLevel: i32): void {
  const seed = game.nextSeed;
  clearFields(game);
  game.mode = mode;
  game.startingLevel = startingLevel;
  game.random = seed;
  game.nextSeed = nextRandom(GAME_BAG);
  useRulesOf(mode);
  updateLevel();
  emptyBoard();
  emptyQueue();
  onNewGame();
}

export function beginGame(mode: Mode, startingLevel: i32): void {
  prepareGame(mode, startingLevel);
  fillQueue();
  enter(deal());
  ignoreHeldInputs();
  report(Report.NewGame);
}

export function restart(mode: Mode, startingLevel: i32): void {
  // The save of a finished game already leads to a new one like it.
  const saveIsCurrent = game.ending && mode == game.mode && startingLevel == game.startingLevel;
  beginGame(mode, startingLevel);
  if (!saveIsCurrent) requestSave();
}

/** Spawn to Falling, or to GameOver. */
export function spawn(): void {
  clearFullRows();
  beforeSpawn();
  // In Classic no cell can lie above the safe row, so only a blocked entry ends the game.
  if (hasCellAbove(rules.safeRow)) endGame(Ending.Lost);
  else enter(deal());
}

export function enter(piece: Piece): void {
  // Link has no piece to give until its two sides have met.
  if (!piece) return;
  onNewPiece();
  if (!tryEnter(piece, topRow() + ENTRY_COLUMN, 0)) endGame(Ending.Lost);
  else if (rules.hiddenRows) descend(1);
}

export function swapsLeft(): i32 {
  return max(rules.swapsPerGame, 1) - game.swaps;
}

/** Falling to Falling, with another piece. */
export function trySwap(): bool {
  if (swapsLeft() <= 0) return false;
  game.swaps++;
  const held = rules.has(Rule.Hold) ? exchangeHeld() : Piece.None;
  onSwap();
  voidGestures();
  report(Report.Hold);
  enter(held ? held : deal());
  return true;
}

/** Falling to Spawn. Unless full rows flash first, the next piece enters at once. */
export function lock(): void {
  stamp(board, game.place, game.rotation, game.piece);
  game.fullRows = findFullRows();
  game.pieces++;
  payForLock();
  onLock();
  game.piece = Piece.None;
  game.state = State.Spawn;
  if (!rules.swapsPerGame) game.swaps = 0;
  voidGestures();
  report(Report.Lock);

  if (rules.goalRows && hasReachedGoal()) endGame(Ending.Won);
  else if (!game.flashMs) spawn();
}

/** Spawn or Falling to Paused, and back. */
export function togglePause(): void {
  if (game.state == State.GameOver) return;
  setPaused(!game.paused);
  voidGestures();
  if (rules.has(Rule.Repeat)) restartRepeatDelay();
  report(game.paused ? Report.Pause : Report.Resume);
  if (game.paused) requestSave();
}

export function setPaused(paused: bool): void {
  game.paused = i32(paused);
  if (game.ending) game.state = State.GameOver;
  else if (paused || game.notice) game.state = State.Paused;
  else game.state = game.piece ? State.Falling : State.Spawn;
}

/** Any state to GameOver. */
export function endGame(ending: Ending): void {
  clearFullRows();
  game.piece = Piece.None;
  game.state = State.GameOver;
  game.ending = ending;
  voidGestures();
  recordResult();
  report(ending == Ending.Won ? Report.GameOver | Report.Win : Report.GameOver);
  requestSave();
}

function clearFullRows(): void {
  removeRows(game.fullRows);
  game.fullRows = game.flashMs = 0;
}
