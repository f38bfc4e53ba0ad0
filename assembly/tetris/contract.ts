// The numbers that Tetris and a desktop agree on. This file is both AssemblyScript and TypeScript.

export * from "./declared/modes";
export * from "./declared/settings";

/** Rises whenever the same block and inputs could give another game, through the menu too. */
export const REVISION = 2;
/** Where a block of format 2 holds it. Those of format 1 are all of revision 1. */
export const REVISION_AT = 10;

export const COLUMNS = 10;
export const ROWS = 20;
export const MAX_SCRIPTED_PIECES = 200;
export const RECORDS_PER_MODE = 5;

/** Tetris's own bits of a Report. */
export enum GameReport {
  /** A second of the countdown has passed. */
  Tick = 1 << 28,
  /** A finesse fault is called out. */
  Fault = 1 << 29,
}

export enum State {
  Spawn,
  Falling,
  Paused,
  GameOver,
}

export enum Piece {
  None,
  I,
  O,
  T,
  S,
  Z,
  J,
  L,
  /** A filled cell of no piece, from a script's `row`. */
  X,
}

/** Why a match stands still. It begins like the cart's Ending. */
export enum Notice {
  None,
  Lost,
  Won,
  Drawn,
  /** The player has topped out, and the other side has yet to say whether it did too. */
  Undecided,
  TheyLeft,
  Seeking,
  Silence,
  TheyPaused,
}

export enum Side {
  Player,
  Other,
}

/** The menu's pages. */
export enum Page {
  Closed,
  Main,
  // These are in the order of their items on the main page.
  Records,
  Settings,
  Remap,
  SelfTest,
}
