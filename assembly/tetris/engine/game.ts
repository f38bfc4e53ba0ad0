// The state of the game in play, but for its board and its queue of pieces.
import { Report } from "rdc-tetris/console";
import { Mode, Notice, Piece, Rule, State } from "../contract";
import { report, restartSaving } from "../report";
import { gravityMsAt, rules } from "./modes";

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
  Fault,
}

/** 0 or 1. A whole word is quicker than a bool on the chip, and lets saves treat all fields alike. */
type Bit = i32;

@unmanaged
export class Game {
  mode: Mode;
  startingLevel: i32;
  paused: Bit;
  waiting: Bit;
  countdownMs: i32;
  ending: Ending;
  playedMs: i32;
  score: i32;
  lines: i32;
  /** Those locked. */
  pieces: i32;
  /** The game sets no record. */
  unranked: Bit;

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
  turnedLast: Bit;

  heldPiece: Piece;
  /** Replaces or holds used of the allowance, which the rules make per piece or per game. */
  swaps: i32;

  /** Hard drops are ignored until `playedMs` reaches this. */
  guardedUntilMs: i32;

  /** Wasted presses. */
  finesse: i32;
  /** Of move and turn, for this piece. */
  presses: i32;
  softDropped: Bit;
  /** One of the presses was a direct action, so the half turn was at hand. */
  steeredDirectly: Bit;

  flashMs: i32;
  turnOnEntry: i32;
  holdOnEntry: Bit;

  /** Pieces in a row that have cleared. */
  combo: i32;
  lastClearWasDifficult: Bit;

  // A Bag, for queue.ts.
  random: i32;
  bag: i32;

  garbageCleared: i32;
  /** The rows that will rise before the next piece enters. */
  garbageDue: i32;
  /** The column of the newest row's hole. */
  garbageHole: i32;
  /** The holes' own generator, so that they do not depend on the pieces dealt meanwhile. */
  garbageRandom: i32;

  /** The menu opens in the next step, which a replay that begins here has to know. */
  menuIsDue: Bit;
  /** Fast preset and Defaults ask first. Only a game recorded before they did replays without. */
  menuAsks: Bit;

  /** Kept apart from the game's own generator, so a resumed game goes on as it would have. */
  nextSeed: i32;
  // What kind of block was last written or read.
  isSnapshot: Bit;
  inSelfTest: Bit;

  // The rest is worked out from the above or only shown, so saves leave it out.
  level: i32;
  fallEveryMs: u32;
  // The timers of held inputs. A replay begins with none held, so they too must begin with the game.
  repeatDirection: i32;
  repeatDueMs: i32;
  softDropDueMs: i32;
  /** The set of rows that are about to go. */
  fullRows: i32;
  /** Those that a script's position began with, which go at the first lock. */
  setUpFullRows: i32;
  /** Where a hard drop would take the box; in a mode with no ghost, perhaps only on the way there. */
  landing: i32;
  callout: Callout;
  calloutMs: i32;
  /** The presses of the last fault that was called out. */
  fault: i32;
  /** This game stands in for an impossible one from the block. */
  replacesDropped: Bit;
  /** The finished game's position among the records, from 1; 0 for none. */
  rank: i32;
  savedAtMs: i32;
  /** `random` before the first piece was dealt, for the opponent to get the same ones. */
  firstRandom: i32;
  /** For how long the bot has thought about the piece in play. */
  advisedMs: i32;
  notice: Notice;
  /** Link's two sides have agreed on a seed. */
  hasMet: Bit;
}

export const game = changetype<Game>(memory.data(offsetof<Game>(), 4));

export function stateOfGame(): State {
  if (game.ending) return State.GameOver;
  if (isStopped()) return State.Paused;
  return game.piece ? State.Falling : State.Spawn;
}

export function isStopped(): bool {
  return (game.paused | game.ending | game.notice) != 0;
}

export function updateLevel(): void {
  game.level = min(game.startingLevel, <i32>rules.levels);
  if (rules.flags & Rule.Levels) game.level += game.lines / 10;
  game.fallEveryMs = gravityMsAt(game.level);
}

/** How many of the goal's rows have been cleared. */
export function rowsDone(): i32 {
  return rules.garbageRows ? game.garbageCleared : game.lines;
}

export function addScore(points: i32): void {
  game.score = min(game.score + points, MAX_SCORE);
}

export function requestSave(): void {
  game.savedAtMs = game.playedMs;
  restartSaving();
  report(Report.Save);
}
