// The state of the game in play, but for its board and its queue of pieces.
import { Report } from "../../console/contract";
import { Mode, Piece, State } from "../contract";
import { report } from "../report";
import { gravityMsAt, Rule, rules } from "./modes";

export const MAX_SCORE = 9_999_999;
export const MAX_LINES = 99_999;
export const MAX_COMBO = 255;

export enum Ending {
  None,
  Lost,
  Won,
}

export enum Callout {
  None,
  FourRows,
  Spin,
  FourRowsAgain,
  SpinAgain,
  Perfect,
}

@unmanaged
export class Game {
  mode: Mode;
  startingLevel: i32;
  paused: bool;
  waiting: bool;
  ending: Ending;
  playedMs: i32;
  score: i32;
  lines: i32;

  /** None during a flash and after the end. */
  piece: Piece;
  rotation: i32;
  /** The board index of the corner of the piece's box. */
  place: i32;
  sinceFallMs: i32;
  groundedMs: i32;
  lockRestarts: i32;
  /** Kicks upwards that began in the air. */
  airLifts: i32;
  lowestRow: i32;
  /** The last successful movement was a turn. */
  turnedLast: bool;

  heldPiece: Piece;
  /** Replaces or holds used of the allowance, which the rules make per piece or per game. */
  swaps: i32;

  flashMs: i32;
  turnOnEntry: i32;
  holdOnEntry: bool;

  /** Pieces in a row that have cleared. */
  combo: i32;
  lastClearWasDifficult: bool;

  random: i32;
  /** A bit for each Piece left in the bag. */
  bag: i32;

  // The rest is worked out from the above or only shown, so saves leave it out.
  level: i32;
  fallEveryMs: i32;
  /** Where a hard drop would take the box. */
  landing: i32;
  callout: Callout;
  calloutMs: i32;
  /** The finished game's position among the records, from 1; 0 for none. */
  rank: i32;
  savedAtMs: i32;
}

export const game = changetype<Game>(memory.data(offsetof<Game>(), 4));

export function stateOfGame(): State {
  if (game.ending) return State.GameOver;
  if (game.paused) return State.Paused;
  return game.piece ? State.Falling : State.Spawn;
}

export function isStopped(): bool {
  return ((<i32>game.paused) | game.ending) != 0;
}

export function updateLevel(): void {
  game.level = rules.flags & Rule.Levels ? game.startingLevel + game.lines / 10 : 1;
  game.fallEveryMs = gravityMsAt(game.level);
}

export function addScore(points: i32): void {
  game.score = min(game.score + points, MAX_SCORE);
}

export function requestSave(): void {
  game.savedAtMs = game.playedMs;
  report(Report.Save);
}
