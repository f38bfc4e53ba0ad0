// Builds a script's starting position: `setUpGame`, then pieces and cells, then the first piece.
import { COLUMNS, ROWS } from "../contract";
import { board, MAX_HIDDEN_ROWS, placeOf } from "../core/board";
import { game } from "../core/game";
import { tryEnter } from "../core/piece";
import { deal, fillQueue, queue } from "../core/queue";
import { rules } from "../core/rules";
import { enter, prepareGame } from "../core/transitions";
import { Mode } from "../declared/modes";
import { Piece } from "../declared/pieces";
import { Setting } from "../declared/settings";
import { menu } from "../menu/state";
import { beginOthers, OTHERS } from "../parts/others";
import { settings } from "../settings";

/** A script means its drops, so they are not guarded unless it has said so. */
export function setUpGame(mode: Mode, startingLevel: i32, seed: i32): void {
  if (!menu.guardWasSet) settings[Setting.DropGuard] = 0;
  game.nextSeed = seed;
  prepareGame(mode, startingLevel);
  if (rules.has(OTHERS)) beginOthers();
}

export function setUpPiece(index: i32, piece: Piece): void {
  queue[index] = piece;
}

export function setUpCell(x: i32, y: i32, piece: Piece): void {
  board[placeOf(x, y)] = piece;
}

export function setUpByDealing(): void {
  fillQueue();
  enter(deal());
}

/** False if the piece does not fit there. */
export function setUpActive(piece: Piece, rotation: i32, x: i32, y: i32): bool {
  fillQueue();
  const nearBoard = x >= -2 && x < COLUMNS && y >= -2 - MAX_HIDDEN_ROWS && y < ROWS;
  return nearBoard && tryEnter(piece, placeOf(x, y), rotation);
}
