// Grey rows with one hole, which rise from the floor: Dig's, and those of a match's attacks.
import { nextRandom } from "rdc-tetris/console";
import { COLUMNS } from "../contract";
import { board, FLOOR, ROW, topRow } from "../core/board";
import { game, Game } from "../core/game";
import { rules } from "../core/rules";
import { Piece } from "../declared/pieces";
import { incoming, risingRows, takeRow } from "./attacks";

/** Lifts all by one row, and puts garbage under it. Whatever stood in the top row is lost. */
export function raiseRow(hole: i32): void {
  const top = topRow();
  const bottom = FLOOR - ROW;
  board.copy(top, board, top + ROW, bottom - top);
  board.fill(bottom, COLUMNS, Piece.X);
  board[bottom + hole] = Piece.None;
}

/** Its hole is at random, but never under that of the row before. */
export function raiseRandomRow(): void {
  const generator = changetype<usize>(game) + offsetof<Game>("garbageRandom");
  const shift = 1 + (nextRandom(generator) % (COLUMNS - 1));
  game.garbageHole = (game.garbageHole + shift) % COLUMNS;
  raiseRow(game.garbageHole);
}

export function raiseDueGarbage(): void {
  for (; game.garbageDue > 0; game.garbageDue--) raiseRandomRow();
}

/** Dig's rows stay together on the floor, as each covers the hole of the one below. */
function rowsStanding(): i32 {
  return min(rules.garbageRows, rules.goalRows - game.garbageCleared);
}

/** Call at a lock, with the full rows still on the board. */
export function countGarbageCleared(): void {
  const standing = rowsStanding();
  const cleared = popcnt(game.fullRows & ((1 << standing) - 1));
  game.garbageCleared += cleared;
  game.garbageDue = rowsStanding() - (standing - cleared);
}

export function raiseAttacks(): void {
  for (let left = risingRows(incoming); left; left--) raiseRow(takeRow(incoming));
  // With the next piece as well, this step would be too long.
  game.flashMs = 1;
}
