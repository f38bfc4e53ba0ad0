// All that the game remembers, but for its board and the pieces to come.
import { Report } from "rdc-tetris/console";
import { State } from "../contract";
import { Mode } from "../declared/modes";
import { Piece } from "../declared/pieces";
import { PartsState } from "../parts/state";
import { report, restartSaving } from "../report";

export const MAX_SCORE = 9_999_999;
export const MAX_LINES = 99_999;

export enum Ending {
  None,
  Lost,
  Won,
}

/** A new game begins with every field at 0. */
@unmanaged
export class Game extends PartsState {
  state: State;
  mode: Mode;
  startingLevel: i32;
  level: i32;
  /** 1 if the player has paused. In Link, the other side can stop the game too. */
  paused: i32;
  ending: Ending;
  playedMs: i32;
  score: i32;
  lines: i32;
  /** How many have locked. */
  pieces: i32;

  /** None in Spawn, and after the end. */
  piece: Piece;
  rotation: i32;
  /** The corner of the box in which the piece turns, as a place on the board. */
  place: i32;
  /** Where a hard drop would take that corner. */
  landing: i32;
  sinceFallMs: i32;
  fallEveryMs: u32;
  /** How often the piece has been replaced or held. */
  swaps: i32;
  /** The set of rows that are about to go. */
  fullRows: i32;

  // These two are the Bag of queue.ts.
  random: i32;
  bag: i32;
  /** For the next game. */
  nextSeed: i32;
}

/** The chip has no room for a heap, so the one Game lies at a fixed address. */
export const game = changetype<Game>(memory.data(offsetof<Game>(), 4));

/** Paused or GameOver. */
export function isStopped(): bool {
  return game.state >= State.Paused;
}

export function addScore(points: i32): void {
  game.score = min(game.score + points, MAX_SCORE);
}

export function requestSave(): void {
  game.savedAtMs = game.playedMs;
  restartSaving();
  report(Report.Save);
}
