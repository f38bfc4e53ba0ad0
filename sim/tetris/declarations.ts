// What a desktop knows of a build's modes, settings and pieces. It travels inside the Wasm, so a
// changed copy of Tetris brings its own. Each list is in the order of their numbers.
import { RELEASED_MODES, RELEASED_PIECES } from "./released.ts";

export interface DeclaredMode {
  name: string;
  isBuilt: boolean;
  help: string;
  flags: number;
  keeps: number;
  levels: number;
  goalRows: number;
  swapsPerGame: number;
  /** The bot or another controller plays with its pieces, so they must be the standard ones. */
  needsStandardPieces: boolean;
}

export interface DeclaredSetting {
  name: string;
  isBuilt: boolean;
  label: string;
  unit: "Switch" | "Count" | "Ms";
  lowest: number;
  highest: number;
  usual: number;
  fast: number;
}

export interface DeclaredPiece {
  /** "." for an empty cell. */
  letter: string;
  /** 0 for what is no piece. */
  cellCount: number;
  isStandard: boolean;
}

export interface Declarations {
  title: string;
  modes: DeclaredMode[];
  settings: DeclaredSetting[];
  pieces: DeclaredPiece[];
  countsFinesse: boolean;
}

/** For a frozen cart, which brings none. It only replays games, so the names are all that matters. */
export const FIRST_DECLARATIONS: Declarations = {
  title: "TETRIS",
  modes: RELEASED_MODES.map((name) => ({
    ...{ name, isBuilt: true, help: "", flags: 0, keeps: 0, levels: 1 },
    ...{ goalRows: 0, swapsPerGame: 0, needsStandardPieces: false },
  })),
  settings: [],
  pieces: RELEASED_PIECES.map((name, piece) => ({
    letter: piece ? name : ".",
    cellCount: piece && name !== "X" ? 4 : 0,
    isStandard: true,
  })),
  countsFinesse: true,
};
