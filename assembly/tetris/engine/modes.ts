// The rules table. The engine asks `rules`, and never which mode is being played.
import { Shorts } from "../../console/arrays";
import { Mode, Piece } from "../contract";

export enum Rule {
  /** Every piece is dealt once before any comes again. */
  Bag = 1 << 0,
  /** A blocked turn tries the SRS kicks. */
  Kicks = 1 << 1,
  /** A held direction repeats. */
  Repeat = 1 << 2,
  /** The long-press setting applies during play. */
  QuickLongPress = 1 << 3,
  /** A piece is put aside, where other modes discard it. */
  Hold = 1 << 4,
  Ghost = 1 << 5,
  Levels = 1 << 6,
  /** Drops, T-spins, back-to-back, combos and perfect clears pay. */
  Bonuses = 1 << 7,
  /** The first piece waits for a drop. */
  Waits = 1 << 8,
  /** Pause and result panels, and call-outs. */
  Panels = 1 << 9,
  /** In play, row zero shows the previews and the held piece instead of the score. */
  BareScreen = 1 << 10,
  /** The right margin always shows the preview, level and rows. */
  SideBar = 1 << 11,
}

@unmanaged
export class Rules {
  flags: u16;
  /** A bit for each Piece that is dealt. */
  pieces: u16;
  previews: u16;
  hiddenRows: u16;
  /** A cell left above this row after a lock and its clear ends the game. */
  safeRow: u16;
  /** 0: a piece locks when a gravity step is blocked. */
  lockDelayMs: u16;
  flashMs: u16;
  /** 0: one replace or hold until a piece locks. */
  swapsPerGame: u16;
  goalRows: u16;
  goalSeconds: u16;
  /** The address of a list of milliseconds a row, by level; its last entry holds from there on. */
  gravity: u16;
  gravityLevels: u16;
  /** The address of the points for 0 to 4 rows. */
  points: u16;
}

const MODERN = Rule.Repeat | Rule.QuickLongPress | Rule.Ghost | Rule.Panels;
const CLASSIC = <u16>Rule.Bag;
const GUIDELINE = <u16>(
  (MODERN | Rule.Bag | Rule.Kicks | Rule.Hold | Rule.Levels | Rule.Bonuses | Rule.BareScreen)
);
const ARCADE = <u16>(MODERN | Rule.Bag | Rule.Levels | Rule.SideBar);
const FIVE = <u16>(MODERN | Rule.Waits);

const ALL_PIECES = (2 << Piece.L) - (1 << Piece.I);
const ALL_BUT_Z_AND_J = ALL_PIECES - (1 << Piece.Z) - (1 << Piece.J);
const SEVEN = <u16>ALL_PIECES;
const IOTSL = <u16>ALL_BUT_Z_AND_J;

const STEADY = <u16>memory.data<i16>([700]);
const CURVE = <u16>(
  memory.data<i16>([1000, 793, 618, 473, 355, 262, 190, 135, 94, 64, 43, 28, 18, 11, 7, 4, 3, 1])
);
const RAMP = <u16>memory.data<i16>([800, 730, 660, 590, 520, 450, 380, 310, 240, 170, 100, 80]);

const FLAT = <u16>memory.data<i16>([0, 100, 200, 300, 400]);
const RISING = <u16>memory.data<i16>([0, 100, 300, 500, 800]);
const FRUGAL = <u16>memory.data<i16>([0, 10, 100, 150, 200]);

// One row for each Mode, with the fields of Rules.
// prettier-ignore
const TABLE = memory.data<u16>([
  // flags   pieces next hidden safe lock flash swaps rows seconds gravity     points
  CLASSIC,   SEVEN, 0,   0,     0,   0,   0,    0,    0,   0,      STEADY, 1,  FLAT,   // Classic
  GUIDELINE, SEVEN, 2,   2,     0,   500, 150,  0,    0,   0,      CURVE,  18, RISING, // Marathon
  GUIDELINE, SEVEN, 2,   2,     0,   500, 150,  0,    40,  0,      CURVE,  18, RISING, // Sprint
  GUIDELINE, SEVEN, 2,   2,     0,   500, 150,  0,    0,   120,    CURVE,  18, RISING, // Ultra
  ARCADE,    SEVEN, 1,   0,     0,   0,   0,    0,    0,   0,      RAMP,   12, RISING, // Arcade
  FIVE,      IOTSL, 0,   0,     1,   0,   0,    3,    0,   0,      STEADY, 1,  FRUGAL, // Five
]);

/** A copy of the row in play, as fields at fixed addresses are the cheapest to read. */
export const rules = changetype<Rules>(memory.data(offsetof<Rules>(), 2));

function rulesOf(mode: Mode): Rules {
  return changetype<Rules>(TABLE + mode * offsetof<Rules>());
}

export function useRulesOf(mode: Mode): void {
  memory.copy(changetype<usize>(rules), changetype<usize>(rulesOf(mode)), offsetof<Rules>());
}

export function hasLevels(mode: Mode): bool {
  return (rulesOf(mode).flags & Rule.Levels) != 0;
}

/** A race to a number of rows keeps times as its records; the other modes keep scores. */
export function isRace(mode: Mode): bool {
  return rulesOf(mode).goalRows != 0;
}

export function gravityMsAt(level: i32): i32 {
  return changetype<Shorts>(<usize>rules.gravity)[min(level, <i32>rules.gravityLevels) - 1];
}

export function pointsFor(rows: i32): i32 {
  return changetype<Shorts>(<usize>rules.points)[min(rows, 4)];
}
