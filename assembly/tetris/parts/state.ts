// What the parts remember of a game. Each field is reached as `game.field`, and is 0 in a new game.
// A field lasts through a power cut only if save/game-fields.ts lists it.
import { Dropped, Notice } from "../contract";
import { Piece } from "../declared/pieces";

/** 0 or 1. A whole word is quicker than a bool on the chip, and lets saves treat all fields alike. */
type Bit = i32;

@unmanaged
export class PartsState {
  // start.ts
  waiting: Bit;
  countdownMs: i32;

  // lock-delay.ts
  groundedMs: i32;
  lockRestarts: i32;
  lowestRow: i32;

  // kicks.ts
  /** Kicks upwards that began in the air. */
  airLifts: i32;

  // hold.ts
  heldPiece: Piece;

  // repeat.ts and handling.ts. A replay begins with no input held, so their timers are not saved.
  repeatDirection: i32;
  repeatDueMs: i32;
  softDropDueMs: i32;
  /** Hard drops are ignored until `playedMs` reaches this. */
  guardedUntilMs: i32;

  // flash.ts
  flashMs: i32;
  turnOnEntry: i32;
  holdOnEntry: Bit;

  // bonuses.ts
  /** The last movement was a turn. */
  turnedLast: Bit;
  /** Pieces in a row that have cleared. */
  combo: i32;
  lastClearWasDifficult: Bit;

  // callouts.ts
  callout: i32;
  calloutMs: i32;

  // finesse.ts
  /** Wasted presses, in the game and in the last fault that was called out. */
  finesse: i32;
  fault: i32;
  /** Of move and turn, for this piece. */
  presses: i32;
  softDropped: Bit;
  /** One of the presses was a direct action, so the half turn was at hand. */
  steeredDirectly: Bit;

  // garbage.ts
  garbageCleared: i32;
  /** The rows that will rise before the next piece enters. */
  garbageDue: i32;
  /** The column of the newest row's hole. */
  garbageHole: i32;
  /** The holes' own generator, so that they do not depend on the pieces dealt meanwhile. */
  garbageRandom: i32;

  // records.ts
  /** The game sets no record. */
  unranked: Bit;
  /** The finished game's position among the records, from 1; 0 for none. */
  rank: i32;

  // bot/, opponent.ts and link/
  /** For how long the bot has thought about the piece in play. */
  advisedMs: i32;
  /** The menu opens in the next step, which a replay that begins here has to know. */
  menuIsDue: Bit;
  /** `random` before the first piece was dealt, for the opponent to get the same ones. */
  firstRandom: i32;
  notice: Notice;
  /** Link's two sides have agreed on a seed. */
  hasMet: Bit;

  // save/
  savedAtMs: i32;
  /** Why this game stands in for the one in the block. */
  dropped: Dropped;
  // What kind of block was last written or read.
  isSnapshot: Bit;
  inSelfTest: Bit;
}
