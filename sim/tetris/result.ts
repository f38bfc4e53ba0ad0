import { COLUMNS, ROWS } from "../../assembly/tetris/contract.ts";
import { scriptNameOf } from "../console/names.ts";
import type { Cart } from "./tetris-host.ts";
import { nameOf, STATES } from "./names.ts";

export interface ActivePiece {
  piece: string;
  rotation: number;
  /** As [x, y], by row and then column. */
  cells: [number, number][];
}

/** What `rdc-tetris run --json` prints. */
export interface GameResult {
  mode: string;
  state: string;
  won: boolean;
  score: number;
  lines: number;
  level: number;
  playedMs: number;
  /** Those locked, and the presses wasted. Revision 1 counted neither, and only a build with a panel counts the second. */
  pieces?: number;
  finesse?: number;
  active: ActivePiece | null;
  hold: string | null;
  next: string[];
  board: string[];
}

export function activeOf({ exports, declared }: Cart): ActivePiece | null {
  const { letter, cellCount } = declared.pieces[exports.activePiece()];
  if (!cellCount) return null;
  return {
    piece: letter,
    rotation: exports.activeRotation(),
    cells: Array.from({ length: cellCount }, (_, index) => [
      exports.activeX(index),
      exports.activeY(index),
    ]),
  };
}

export function resultOf(cart: Cart): GameResult {
  const { exports, declared } = cart;
  const letterOf = (piece: number): string => declared.pieces[piece].letter;
  const next: string[] = [];
  while (exports.preview(next.length)) next.push(letterOf(exports.preview(next.length)));
  return {
    mode: scriptNameOf(declared.modes[exports.mode()].name),
    state: nameOf(STATES, exports.state()),
    won: Boolean(exports.won()),
    score: exports.score(),
    lines: exports.lines(),
    level: exports.level(),
    playedMs: exports.playedMs(),
    pieces: exports.pieces?.(),
    finesse: declared.countsFinesse ? exports.finesse?.() : undefined,
    active: activeOf(cart),
    hold: exports.heldPiece() ? letterOf(exports.heldPiece()) : null,
    next,
    board: Array.from({ length: ROWS }, (_, y) =>
      Array.from({ length: COLUMNS }, (_, x) => letterOf(exports.cellAt(x, y))).join(""),
    ),
  };
}
