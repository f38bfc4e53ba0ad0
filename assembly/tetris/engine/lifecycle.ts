// The changes of state: a game begins, pauses and ends; a piece enters, is swapped and locks.
import { clearFields } from "../../console/arrays";
import { Report } from "../../console/contract";
import { Mode, Piece } from "../contract";
import { ignoreHeldInputs, voidGestures } from "../input/inputs";
import { report } from "../report";
import { board, countCellsAbove, countFullRows, emptyBoard, placeOf } from "./board";
import { removeFullRows, topRow } from "./board";
import { Ending, game, requestSave, updateLevel } from "./game";
import { Rule, rules, useRulesOf } from "./modes";
import { stamp, tryDescend, tryEnter } from "./piece";
import { deal, emptyQueue, fillPreviews, nextRandom } from "./queue";
import { recordResult } from "./records";
import { payForLock } from "./scoring";

const ENTRY_COLUMN = 3;
const SAVE_EVERY_MS = 60_000;

@unmanaged
class Dealer {
  /** Kept apart from the game's own generator, so a resumed game goes on as it would have. */
  nextSeed: i32;
}
export const dealer = changetype<Dealer>(memory.data(offsetof<Dealer>(), 4));

/** An empty game, with no piece dealt yet. */
export function prepareGame(mode: Mode, startingLevel: i32): void {
  clearFields(game);
  game.mode = mode;
  game.startingLevel = startingLevel;
  game.random = dealer.nextSeed;
  dealer.nextSeed = nextRandom();
  useRulesOf(mode);
  game.waiting = (rules.flags & Rule.Waits) != 0;
  updateLevel();
  emptyBoard();
  emptyQueue();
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
  game.paused = paused;
  voidGestures();
  report(paused ? Report.Pause : Report.Resume);
  if (paused) requestSave();
}

export function endGame(ending: Ending): void {
  if (game.flashMs) removeFullRows();
  game.flashMs = 0;
  game.piece = Piece.None;
  game.ending = ending;
  voidGestures();
  recordResult();
  report(ending == Ending.Won ? Report.GameOver | Report.Win : Report.GameOver);
  requestSave();
}

export function enter(piece: Piece): void {
  if (!tryEnter(piece, topRow() + ENTRY_COLUMN, 0)) endGame(Ending.Lost);
  else if (rules.hiddenRows) tryDescend();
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
  voidGestures();
  report(Report.Hold);
  enter(fromHold ? fromHold : deal());
  return true;
}

export function lock(): void {
  stamp(board, game.place, game.piece);
  const rows = countFullRows();
  payForLock(rows);
  game.piece = Piece.None;
  if (!rules.swapsPerGame) game.swaps = 0;
  voidGestures();
  report(Report.Lock);
  if (game.playedMs - game.savedAtMs >= SAVE_EVERY_MS) requestSave();

  if (rows) game.flashMs = rules.flashMs;
  if (rules.goalRows && game.lines >= <i32>rules.goalRows) endGame(Ending.Won);
  else if (!game.flashMs) clearAndDeal(rows != 0);
}

export function clearAndDeal(hasFullRows: bool): void {
  game.flashMs = 0;
  if (hasFullRows) removeFullRows();
  if (countCellsAbove(placeOf(0, rules.safeRow))) endGame(Ending.Lost);
  else enter(deal());
}
