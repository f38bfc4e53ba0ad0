// Positions for the as-pect specs. This file is AssemblyScript.
/// <reference types="@as-pect/assembly/types/as-pect" />
import { COLUMNS, ROWS } from "../../../assembly/tetris/contract";
import { board, placeOf } from "../../../assembly/tetris/core/board";
import { tryEnter } from "../../../assembly/tetris/core/piece";
import { fillQueue } from "../../../assembly/tetris/core/queue";
import { prepareGame } from "../../../assembly/tetris/core/transitions";
import { Mode } from "../../../assembly/tetris/declared/modes";
import { Piece } from "../../../assembly/tetris/declared/pieces";
import { restoreDefaults } from "../../../assembly/tetris/settings";

const LETTERS = ".IOTSZJLX";

export function letterOf(piece: Piece): string {
  return LETTERS.charAt(piece);
}

/** A game with the default settings and no piece in play. */
export function emptyGame(mode: Mode, level: i32 = 1): void {
  restoreDefaults();
  prepareGame(mode, level);
  fillQueue();
}

/** Replaces the visible board; the last row given is on the floor. */
export function setRows(rows: string[]): void {
  for (let y = 0; y < ROWS; y++) {
    const index = y - ROWS + rows.length;
    for (let x = 0; x < COLUMNS; x++) {
      board[placeOf(x, y)] = index < 0 ? Piece.None : LETTERS.indexOf(rows[index].charAt(x));
    }
  }
}

export function putPiece(piece: Piece, rotation: i32, x: i32, y: i32): void {
  expect(tryEnter(piece, placeOf(x, y), rotation)).toBeTruthy("the position is possible");
}
