// The numbers that Tetris and a desktop agree on. This file is both AssemblyScript and TypeScript.

export const COLUMNS = 10;
export const ROWS = 20;
export const MAX_SCRIPTED_PIECES = 200;
export const MAX_STARTING_LEVEL = 20;
export const RECORDS_PER_MODE = 5;

export enum Mode {
  Classic,
  Marathon,
  Sprint,
  Ultra,
  Arcade,
  Five,
}
export const MODE_COUNT = 6;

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

/** The player's settings, in the order of the menu. */
export enum Setting {
  RepeatDelay,
  RepeatRate,
  LongPress,
  Ghost,
  Stats,
  ExtraButtons,
  Patterns,
}
export const SETTING_COUNT = 7;
