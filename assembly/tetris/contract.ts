// The fixed numbers that Tetris and a desktop agree on. Those that you can change are in declared/.
// This file is both AssemblyScript and TypeScript.

/** Rises whenever the same block and inputs could give another game, through the menu too. */
export const REVISION = 2;
/** Where a block of format 2 holds it. Those of format 1 are all of revision 1. */
export const REVISION_AT = 10;

export const COLUMNS = 10;
export const ROWS = 20;
export const MAX_SCRIPTED_PIECES = 200;
/** In a game with new pieces, each takes more of a save. */
export const MAX_SCRIPTED_NEW_PIECES = 100;
export const RECORDS_PER_MODE = 5;

// Every build keeps room for this many, so that it can pass on those that it does not know.
export const MAX_MODES = 16;
export const MAX_SETTINGS = 20;

/** Tetris's own bits of a Report. */
export enum GameReport {
  /** A second of the countdown has passed. */
  Tick = 1 << 28,
  /** A finesse fault is called out. */
  Fault = 1 << 29,
}

/** The states of the machine in core/update-game.ts. */
export enum State {
  /** The last piece has locked, and the next has yet to enter. */
  Spawn,
  Falling,
  Paused,
  GameOver,
}

/** Why the saved game gave way to a new one. */
export enum Dropped {
  No,
  /** No game could have been like that. */
  Faulty,
  /** This build lacks its mode or its pieces. */
  NotBuilt,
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

/** The bytes that stand for a text's `{marks}`. 1 to 8 are `{button 1}` to `{button 8}`. */
export enum Mark {
  LineBreak = 10,
  Number,
  Clock,
  Thousands,
  Rest,
  Hundredths,
}
