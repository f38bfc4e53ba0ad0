// The modes. The game, the menu, saves, scripts and the page all follow from this file.
// Saves know a mode by its number, so add new ones at the end.
// If cart.json has a list of "modes", only those are in the game. Add yours there too.
import { Piece } from "./pieces";
import { Table } from "./table";

/** The code asks for one with `rules.has(Rule.Bag)`. A new rule takes the next free bit. */
export enum Rule {
  /** Every piece is dealt once before any comes again. */
  Bag = 1 << 0,
  /** A blocked turn tries the SRS kicks, and there is a half turn. */
  Kicks = 1 << 1,
  /** A held direction repeats. */
  Repeat = 1 << 2,
  /** The long-press setting applies during play. */
  QuickLongPress = 1 << 3,
  /** A piece is put aside, where other modes discard it. */
  Hold = 1 << 4,
  Ghost = 1 << 5,
  /** Every ten rows raise the level, which sets the gravity and multiplies the points. */
  Levels = 1 << 6,
  /** Drops, T-spins, back-to-back, combos and perfect clears pay. */
  Bonuses = 1 << 7,
  /** The first piece waits for a drop. */
  Waits = 1 << 8,
  /** Pause and result panels, and call-outs. */
  Panels = 1 << 9,
  /** In play, row zero shows the previews and the held piece instead of the score. */
  Previews = 1 << 10,
  /** The right margin always shows one preview, the level and the rows. */
  SideBar = 1 << 11,
  /** Full rows flash before they go. */
  Flash = 1 << 12,
  /** The margins show the clock and the rows, and a countdown may come first. */
  Timed = 1 << 13,
  /** Finesse faults are called out, and the page can undo. */
  Coach = 1 << 14,
  /** The bot plays in the player's place. */
  Autopilot = 1 << 15,
  /** The bot plays against the player, at the starting level's strength. */
  Opponent = 1 << 16,
  /** Another controller plays against the player. */
  Linked = 1 << 17,
}

/** What a mode's records are. */
export enum Keeps {
  Nothing,
  Scores,
  /** Of won games. */
  Times,
  /** How many games were won, and then the highest level of those. */
  Wins,
}

/** Either makes a game a match. */
export const MATCH_RULES = Rule.Opponent | Rule.Linked;

export const MAX_STARTING_LEVEL = 20;
/** As a mode's gravity: pieces do not fall. */
const NEVER = -1;

/** The fields of a mode, with their defaults. The code reads each as `rules.field`, a new one too. */
export class ModeDeclaration {
  /** An earlier mode, which gives all that this one leaves out but its texts. */
  like: number = -1;
  /** At most 30 characters. */
  help: string = "";
  /** The name in the margin, in lines of six. Without it, a long name is split after four letters. */
  narrowName: string = "";
  flags: number = 0;
  keeps: Keeps = Keeps.Scores;
  /** The highest starting level. */
  levels: number = 1;
  /** Those that are dealt. An empty list means all. */
  pieces: Piece[] = [];
  /** At most 2. */
  hiddenRows: number = 0;
  /** A cell left above this row after a lock and its clear ends the game. */
  safeRow: number = 0;
  /** Milliseconds a row, by level; the last entry holds from there on. */
  gravity: number[] = [700];
  /** 0: a piece locks when a gravity step is blocked. */
  lockDelayMs: number = 0;
  /** For 1, 2, 3 and 4 rows; the last entry holds from there on. */
  points: number[] = [100, 300, 500, 800];
  /** At most 7. 0: one replace or hold until a piece locks. */
  swapsPerGame: number = 0;
  /** The rows that win. */
  goalRows: number = 0;
  /** If not 0, only rows of garbage count for the goal, and this many stand at a time. */
  garbageRows: number = 0;
  goalSeconds: number = 0;
}

export const MODE_TABLE = new Table(new ModeDeclaration());

const MODERN = Rule.Repeat | Rule.QuickLongPress | Rule.Ghost | Rule.Panels;
const GUIDELINE =
  MODERN | Rule.Bag | Rule.Kicks | Rule.Hold | Rule.Bonuses | Rule.Previews | Rule.Flash;

export enum Mode {
  Classic = MODE_TABLE.add({
    help: "Plain rules, steady pace",
    flags: Rule.Bag,
    points: [100, 200, 300, 400],
  }),
  Marathon = MODE_TABLE.add({
    help: "Faster every 10 rows",
    flags: GUIDELINE | Rule.Levels,
    levels: MAX_STARTING_LEVEL,
    hiddenRows: 2,
    gravity: [1000, 793, 618, 473, 355, 262, 190, 135, 94, 64, 43, 28, 18, 11, 7, 4, 3, 1],
    lockDelayMs: 500,
  }),
  Sprint = MODE_TABLE.add({
    like: Marathon,
    help: "40 rows against the clock",
    flags: GUIDELINE | Rule.Levels | Rule.Timed,
    keeps: Keeps.Times,
    goalRows: 40,
  }),
  Ultra = MODE_TABLE.add({
    like: Marathon,
    help: "High score in 2 minutes",
    flags: GUIDELINE | Rule.Levels | Rule.Timed,
    goalSeconds: 120,
  }),
  Arcade = MODE_TABLE.add({
    help: "Plain rules, rising pace",
    flags: MODERN | Rule.Bag | Rule.Levels | Rule.SideBar,
    levels: MAX_STARTING_LEVEL,
    gravity: [800, 730, 660, 590, 520, 450, 380, 310, 240, 170, 100, 80],
  }),
  Five = MODE_TABLE.add({
    help: "Five shapes, three swaps",
    flags: MODERN | Rule.Waits,
    pieces: [Piece.I, Piece.O, Piece.T, Piece.S, Piece.L],
    safeRow: 1,
    points: [10, 100, 150, 200],
    swapsPerGame: 3,
  }),
  Dig = MODE_TABLE.add({
    like: Marathon,
    help: "Clear 18 rows of garbage",
    flags: GUIDELINE | Rule.Timed,
    keeps: Keeps.Times,
    levels: 1,
    goalRows: 18,
    garbageRows: 9,
  }),
  Practice = MODE_TABLE.add({
    like: Marathon,
    help: "No gravity, no hurry",
    flags: GUIDELINE | Rule.Levels | Rule.Coach,
    keeps: Keeps.Nothing,
    gravity: [NEVER],
    lockDelayMs: 0,
  }),
  Demo = MODE_TABLE.add({
    like: Marathon,
    help: "Watch the bot play",
    flags: GUIDELINE | Rule.Autopilot,
    keeps: Keeps.Nothing,
    levels: 1,
    gravity: [1000],
  }),
  Versus = MODE_TABLE.add({
    like: Demo,
    help: "Outlast the bot",
    flags: GUIDELINE | Rule.Opponent,
    keeps: Keeps.Wins,
    levels: 10,
  }),
  Link = MODE_TABLE.add({
    like: Demo,
    help: "Two controllers, TX to RX",
    flags: GUIDELINE | Rule.Linked,
  }),
}

export const MODE_COUNT = MODE_TABLE.count;
