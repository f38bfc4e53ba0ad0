// The numbers that any cart and its hosts agree on; hal.ts and calls.d.ts hold the functions. All
// three are both AssemblyScript and TypeScript: the simulator imports them, and the firmware's
// headers are generated from them.

/** Rises when a console of the last version could not run a cart of this one. */
export const CONTRACT_VERSION = 2;

export const SCREEN_WIDTH = 128;
export const SCREEN_HEIGHT = 160;
/** Only these columns reach the 240x320 panel, which doubles every pixel. */
export const PICTURE_LEFT = 4;
export const PICTURE_WIDTH = 120;

/** The size that every block had in the first release. A cart gives its own with `blockBytes`. */
export const BLOCK_BYTES = 328;
export const MAX_BLOCK_BYTES = 480;

/** Erases wear a board's flash. Saves may cause a burst of them, and then one in each interval. */
export const ERASE_BURST = 16;
export const ERASE_INTERVAL_MS = 60_000;

/** A stick's axis runs from minus this to this. */
export const STICK_RANGE = 100;

/** The most that a cart's own palette and patterns may hold. */
export const MAX_COLOURS = 32;
export const MAX_PATTERNS = 32;
/** Each sprite has colours of its own. Transparency is not one of them. */
export const MAX_SPRITE_COLOURS = 32;

/** The bits of `step`'s argument; a set bit is held down. */
export enum Input {
  Button1 = 1 << 0,
  Button2 = 1 << 1,
  Button3 = 1 << 2,
  Button4 = 1 << 3,
  Button5 = 1 << 4,
  Button6 = 1 << 5,
  Button7 = 1 << 6,
  Button8 = 1 << 7,
  Left = 1 << 8,
  Right = 1 << 9,
  Ccw = 1 << 10,
  Cw = 1 << 11,
  Soft = 1 << 12,
  Hard = 1 << 13,
  Hold = 1 << 14,
  Pause = 1 << 15,
  Retry = 1 << 16,
  Click = 1 << 17,
  Menu = 1 << 18,
  LimitLeft = 1 << 19,
  LimitRight = 1 << 20,
  Flip = 1 << 21,
}
export const BUTTON_COUNT = 8;
export const BUTTON_MASK = 0xff;
export const LIMIT_MASK = Input.LimitLeft | Input.LimitRight;
/** The inputs that a board has pins for. The others are direct actions, from a desktop. */
export const PIN_MASK = BUTTON_MASK | LIMIT_MASK;
/** How far above its Input bit a limit switch's Report bit lies. */
export const LIMIT_REPORT_SHIFT = 6;

/** What `start` and `step` report. Below these, BUTTON_MASK holds the buttons that counted. */
export enum Report {
  /** The picture is out of date: call `draw` when there is time. */
  Redraw = 1 << 8,
  /** There is something worth keeping: call `save(BlockKind.Stored)` and store the block. */
  Save = 1 << 9,
  /** A replay can begin here, from `save(BlockKind.Snapshot)` with every input released. */
  NewGame = 1 << 10,
  /** From `start` only: the block was valid and has been loaded. */
  Loaded = 1 << 11,
  Move = 1 << 12,
  Turn = 1 << 13,
  HardDrop = 1 << 14,
  Lock = 1 << 15,
  Clear = 1 << 16,
  /** Four rows, a T-spin or a perfect clear. */
  Feat = 1 << 17,
  LevelUp = 1 << 18,
  Hold = 1 << 19,
  Pause = 1 << 20,
  Resume = 1 << 21,
  GameOver = 1 << 22,
  Win = 1 << 23,
  MenuKey = 1 << 24,
  /** The limit switches that counted, like the buttons in the low byte. */
  LimitLeft = 1 << 25,
  LimitRight = 1 << 26,
  /** From `start` only: the block was loaded, but the game in it was impossible. */
  GameDropped = 1 << 27,
  // Bits 28 to 30 are the cart's own.
}

export enum BlockKind {
  /** Comes back paused; a finished game gives way to a new one. */
  Stored,
  /** Goes on exactly as it was. */
  Snapshot,
}

/** The palette. It begins with the colour of each Piece, in the same order. */
export enum Colour {
  Empty,
  Cyan,
  Yellow,
  Purple,
  Green,
  Red,
  Blue,
  Orange,
  Grey,
  Background,
  Frame,
  Panel,
  Dim,
  White,
  PureRed,
  PureGreen,
  PureBlue,
}

/** The look of a 5x5 block. 1 to 7 are the colour-blind patterns of the pieces, as in Piece. */
export enum Pattern {
  Solid,
  I,
  O,
  T,
  S,
  Z,
  J,
  L,
  Outline,
}

export enum Font {
  /** 8x16, space to `z`. */
  Large,
  /** 4x6, space to `Z`. */
  Small,
}

/** How a sprite is mirrored. */
export enum Flip {
  None,
  /** Left and right change places. */
  Horizontal,
  Vertical,
  Both,
}
