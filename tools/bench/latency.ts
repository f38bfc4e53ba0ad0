// From a press to the last pixel of its picture, in the worst case that a sweep can find.
import { Input } from "../../assembly/contract.ts";
import type { Board } from "../../boards/board.ts";
import type { BoardGame } from "../../sim/board/play.ts";
import { bootWith, playTo, type Press, swapGame, timeToDraw } from "./rig.ts";

/** A press can come just after one sample of the pins, and wait for the next. */
const SAMPLE_MS = 1;
/** The move comes in the same step as the other work, or up to this many later. */
const LATEST_MOVE = 2;

// The extra buttons drop and swap at once, so those can be placed to the step.
const { Button1: SWAP, Button3: TURN, Button4: PAUSE, Button6: LEFT, Button8: DROP } = Input;
const BUSY_SETTINGS = ["setting extra-buttons on", "setting patterns on"];

export interface Pace {
  setUp: string[];
  /** The first gravity step. In Marathon, the clock of Stats moves on in the same step. */
  fallsAt: number;
}
export const CLASSIC: Pace = { setUp: BUSY_SETTINGS, fallsAt: 700 };
export const MARATHON: Pace = {
  setUp: ["mode marathon", "setting stats on", ...BUSY_SETTINGS],
  fallsAt: 1000,
};

/** Tries a move in each step from `first` to `last`, from where the game stands. */
function worstMove(game: BoardGame, others: readonly Press[], first: number, last: number): number {
  const start = game.snapshot();
  let worst = 0;
  for (let at = first; at <= last; at++) {
    worst = Math.max(worst, timeToDraw(game, at, [...others, [LEFT, at]]));
    game.restore(start);
  }
  return SAMPLE_MS + worst;
}

export interface MoveLatency {
  /** With nothing else to draw. */
  alone: number;
  /** With or just after gravity, a turn, a swap, a lock without a clear, or a call-out's end. */
  worst: number;
}

export function moveLatency(board: Board, { setUp, fallsAt }: Pace): MoveLatency {
  const alone: number[] = [];
  const busy: number[] = [afterCallout(board, setUp), afterSpin(board, setUp, fallsAt)];
  const game = bootWith(board, setUp);
  playTo(game, fallsAt - 2, []);
  for (const piece of "IOTSZJL") {
    for (const rotation of [0, 1, 2, 3]) {
      // At the top of an empty board, the ghost has furthest to go. Every preview changes its grid.
      swapGame(game, [...setUp, `active ${piece} ${rotation} 3 0`, "pieces L I T O"]);
      alone.push(worstMove(game, [], fallsAt - 1, fallsAt - 1));
      const last = fallsAt + LATEST_MOVE;
      busy.push(worstMove(game, [], fallsAt, last));
      busy.push(worstMove(game, [[TURN, fallsAt]], fallsAt, last));
      for (const button of [SWAP, DROP]) {
        busy.push(worstMove(game, [[button, fallsAt]], fallsAt + 1, last));
      }
    }
  }
  return { alone: Math.max(...alone), worst: Math.max(...alone, ...busy) };
}

/** Two clears in a row that empty the board fill both margins with call-outs, for 1.5 s. */
function afterCallout(board: Board, setUp: readonly string[]): number {
  const game = bootWith(board, [...setUp, "pieces I I I", "row XXX....XXX", "row XXX....XXX"]);
  const endsAt = 500 + 1500;
  playTo(game, endsAt - 1, [
    [DROP, 100],
    [DROP, 500],
  ]);
  return worstMove(game, [[TURN, endsAt]], endsAt, endsAt + LATEST_MOVE);
}

/** A T-spin without rows is the lock with most to draw: a call-out, the score and both previews. */
function afterSpin(board: Board, setUp: readonly string[], fallsAt: number): number {
  const slot = ["row XX........", "row X...XXXX..", "row XX.XXXXXX.", "active T 1 1 17"];
  const game = bootWith(board, [...setUp, ...slot, "pieces I L O T"]);
  // The turns keep the piece from locking by itself.
  const presses: Press[] = [
    [TURN, 300],
    [TURN, 600],
    [DROP, fallsAt - 1],
  ];
  playTo(game, fallsAt - 2, presses);
  return worstMove(game, presses, fallsAt, fallsAt + LATEST_MOVE);
}

/** The move has to wait until the pause screen has been painted over. */
export function moveLatencyOnResume(board: Board, { setUp }: Pace): number {
  const game = bootWith(board, [...setUp, "pieces I"]);
  const presses: Press[] = [
    [PAUSE, 100],
    [PAUSE, 300],
  ];
  const resumesAt = 320;
  playTo(game, resumesAt - 1, presses);
  return worstMove(game, presses, resumesAt, resumesAt + LATEST_MOVE);
}

/** Four rows go from under fourteen, with colours such that every filled cell changes. */
export function fourRowRedraw(board: Board, { setUp }: Pace, flashMs: number): number {
  const rows = Array.from({ length: 18 }, (_, y) => `row ${"IOTSZJL"[y % 7].repeat(9)}.`);
  const game = bootWith(board, [...setUp, ...rows, "active I 1 7 0"]);
  return timeToDraw(game, 100 + flashMs, [[DROP, 100]]);
}
