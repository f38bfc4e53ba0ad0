import { COLUMNS, Piece, ROWS } from "./contract.ts";
import type { Cart } from "./tetris-host.ts";
import { letterOf, MODES, nameOf, STATES } from "./names.ts";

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
  /** Those locked, and the presses wasted. Revision 1 counted neither. */
  pieces?: number;
  finesse?: number;
  active: ActivePiece | null;
  hold: string | null;
  next: string[];
  board: string[];
}

export function activeOf({ exports }: Cart): ActivePiece | null {
  if (exports.activePiece() === Piece.None) return null;
  return {
    piece: letterOf(exports.activePiece()),
    rotation: exports.activeRotation(),
    cells: [0, 1, 2, 3].map((index) => [exports.activeX(index), exports.activeY(index)]),
  };
}

export function resultOf(cart: Cart): GameResult {
  const { exports } = cart;
  const next: string[] = [];
  while (exports.preview(next.length)) next.push(letterOf(exports.preview(next.length)));
  return {
    mode: nameOf(MODES, exports.mode()),
    state: nameOf(STATES, exports.state()),
    won: Boolean(exports.won()),
    score: exports.score(),
    lines: exports.lines(),
    level: exports.level(),
    playedMs: exports.playedMs(),
    pieces: exports.pieces?.(),
    finesse: exports.finesse?.(),
    active: activeOf(cart),
    hold: exports.heldPiece() ? letterOf(exports.heldPiece()) : null,
    next,
    board: Array.from({ length: ROWS }, (_, y) =>
      Array.from({ length: COLUMNS }, (_, x) => letterOf(exports.cellAt(x, y))).join(""),
    ),
  };
}
