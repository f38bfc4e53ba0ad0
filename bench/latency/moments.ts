// The moments at which a move is tried: all that the chip might be busy with when a press comes.
import { Input, Report } from "../../sim/tetris/contract.ts";
import type { InputChange } from "../../sim/console/script/replay.ts";
import { recordBotGame } from "../../sim/tetris/bot/record.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { blockOf, type Inputs, type Press, pressing } from "../rig.ts";

// The extra buttons drop and swap at once, so those can be placed to the step.
const { Button1: SWAP, Button3: TURN, Button4: PAUSE, Button5: CHOOSE, Button8: DROP } = Input;
const BUSY_SETTINGS = ["setting extra-buttons on", "setting patterns on"];
/** Ten taps a second. */
const QUICKEST_TAPS_MS = 100;
const CALLOUT_MS = 1500;
/** The first lock after a minute of play is saved. */
const SAVED_BY_STEP = 70_000;
const MAX_SEEDS = 30;
/** Outlasts any redraw, and a save with its erase. */
const AFTERMATH = 250;
export const STARTING_MS = 10;

export interface Pace {
  name: string;
  setUp: string[];
  hasGhost: boolean;
  /** The first gravity step. With Stats, the clock moves on in the same step. */
  fallsAt: number;
}

export const CLASSIC: Pace = {
  name: "Classic",
  setUp: BUSY_SETTINGS,
  hasGhost: false,
  fallsAt: 700,
};
export const MARATHON: Pace = {
  name: "Marathon",
  setUp: ["mode marathon", "setting stats on", ...BUSY_SETTINGS],
  hasGhost: true,
  fallsAt: 1000,
};
export const VERSUS: Pace = {
  ...MARATHON,
  name: "Versus",
  setUp: ["mode versus", "level 10", "setting stats on", ...BUSY_SETTINGS],
};

/** A move is tried in each step from `from` to `to` that finds the chip with something to do. */
export interface Sweep {
  name: string;
  inputs: Inputs;
  from: number;
  to: number;
}

/** The chip takes the game over from the simulator at step `start`, with all of it drawn. */
export interface Moment {
  setUp: string[];
  start: number;
  /** No save fits without an erase. */
  hasFullPages?: boolean;
  /** Their inputs are the same up to `start`. */
  sweeps: Sweep[];
}

function sweep(name: string, presses: Press[], from: number, steps: number): Sweep {
  return { name, inputs: pressing(presses), from, to: from + steps };
}

function only(setUp: string[], one: Sweep, start = one.from - 2): Moment {
  return { setUp, start, sweeps: [one] };
}

/** The first step after `after` whose report has one of these bits. */
function stepOf(setUp: string[], inputs: Inputs, report: Report, after = 0): number {
  const cart = loadCart();
  cart.start(blockOf(setUp));
  for (let step = 1; step <= SAVED_BY_STEP; step++) {
    if (cart.step(inputs(step)) & report && step > after) return step;
  }
  throw new Error(`The game never reports ${Report[report]}: ${setUp.join(", ")}`);
}

/** At the top of an empty board, the ghost has furthest to go. Every preview changes its grid. */
function everyPiece({ setUp, fallsAt }: Pace, sweeps: Sweep[]): Moment[] {
  return [..."IOTSZJL"].flatMap((piece) =>
    (piece === "O" ? [0] : [0, 1, 2, 3]).map((rotation) => ({
      setUp: [...setUp, `active ${piece} ${rotation} 3 0`, "pieces L I T O"],
      start: fallsAt - 20,
      sweeps: sweeps.map((one) => ({ ...one, name: `${one.name} (${piece} ${rotation})` })),
    })),
  );
}

export function alone(pace: Pace): Moment[] {
  return everyPiece(pace, [sweep("alone", [], pace.fallsAt - 10, 0)]);
}

/** With or just after gravity, a turn, a swap, a lock without a clear, or a call-out's end. */
export function inPlay(pace: Pace): Moment[] {
  const { setUp, fallsAt } = pace;
  const slot = ["row XX........", "row X...XXXX..", "row XX.XXXXXX.", "active T 1 1 17"];
  const calloutEnds = 500 + CALLOUT_MS;
  // prettier-ignore
  return [
    ...everyPiece(pace, [
      sweep("gravity", [], fallsAt, 2),
      sweep("a turn", [[TURN, fallsAt]], fallsAt, 2),
      sweep("a swap", [[SWAP, fallsAt]], fallsAt + 1, 1),
      sweep("a lock", [[DROP, fallsAt]], fallsAt + 1, 1),
    ]),
    // Two clears in a row that empty the board fill both margins with call-outs.
    only(
      [...setUp, "pieces I I I", "row XXX....XXX", "row XXX....XXX"],
      sweep("a call-out's end", [[DROP, 100], [DROP, 500], [TURN, calloutEnds]], calloutEnds, 20),
    ),
    // The lock with most to draw. The turns keep the piece from locking by itself.
    only(
      [...setUp, ...slot, "pieces I L O T"],
      sweep("a T-spin", [[TURN, 300], [TURN, 600], [DROP, fallsAt - 1]], fallsAt, 20),
      fallsAt - 3,
    ),
  ];
}

/** Four rows go from under fourteen, with colours such that every filled cell changes. */
export function fourRows({ setUp }: Pace): { setUp: string[]; presses: Press[] } {
  const rows = Array.from({ length: 18 }, (_, y) => `row ${"IOTSZJL"[y % 7].repeat(9)}.`);
  return { setUp: [...setUp, ...rows, "active I 1 7 0"], presses: [[DROP, 100]] };
}

export function redrawing(pace: Pace): Moment[] {
  const { setUp, presses } = fourRows(pace);
  const moments = [only(setUp, sweep("four rows", presses, 100, 150 + AFTERMATH))];
  if (pace !== VERSUS) return moments;
  // By then the opponent has a stack, and has sent garbage, which rises at the lock.
  const late = 18_000;
  return [
    ...moments,
    only(pace.setUp, sweep("the opponent's moves", [], late - 1000, 1000)),
    only(pace.setUp, sweep("rising garbage", [[DROP, late]], late, AFTERMATH)),
  ];
}

/** From so many steps after the menu's Start, to so many. */
function afterStart({ setUp }: Pace, name: string, first: number, last: number): Moment {
  const game = [...setUp, "pieces I"];
  // prettier-ignore
  const inputs = pressing([[PAUSE, 100], [TURN, 200, 600], [TURN, 900], [TURN, 1000], [CHOOSE, 1100]]);
  const starts = stepOf(game, inputs, Report.NewGame);
  return only(game, { name, inputs, from: starts + first, to: starts + last }, starts - 2);
}

/** Before a new game's first picture is whole. */
export function starting(pace: Pace): Moment[] {
  return [afterStart(pace, "the menu's Start", 0, STARTING_MS - 1)];
}

/** Out of a pause that is still being saved, with an erase; and while a new game is painted. */
export function resuming(pace: Pace): Moment[] {
  const game = [...pace.setUp, "pieces I"];
  const resume = 100 + QUICKEST_TAPS_MS;
  // prettier-ignore
  const shortPause = only(game, sweep("a short pause", [[PAUSE, 100], [PAUSE, resume]], resume, AFTERMATH), 90);
  return [
    { ...shortPause, hasFullPages: true },
    afterStart(pace, "a new game's painting", STARTING_MS, AFTERMATH),
  ];
}

/** A match can be over within the minute, so this takes the first seed whose game is not. */
function longGame(pace: Pace): { setUp: string[]; changes: InputChange[] } {
  for (let seed = 1; seed <= MAX_SEEDS; seed++) {
    const setUp = [...pace.setUp, `seed ${seed}`];
    const { changes, end } = recordBotGame(loadCart(), blockOf(setUp), { maxSteps: SAVED_BY_STEP });
    if (end === SAVED_BY_STEP) return { setUp, changes };
  }
  throw new Error(`The bot never lasts until ${pace.name} saves.`);
}

/** The bot plays up to the save that a lock brings, and on to the next clear. */
export function saving(pace: Pace): Moment[] {
  const { setUp, changes } = longGame(pace);
  const playsTo = (last: number): Inputs => {
    const levels = new Uint8Array(last + 1);
    for (const [index, { at, inputs }] of changes.entries())
      levels.fill(inputs, at, changes[index + 1]?.at);
    return (step) => levels[step] ?? 0;
  };
  const saves = stepOf(setUp, playsTo(SAVED_BY_STEP), Report.Save);
  const clears = stepOf(setUp, playsTo(SAVED_BY_STEP), Report.Clear, saves - 1);
  const around = (name: string, step: number): Sweep => ({
    name,
    inputs: playsTo(step),
    from: step,
    to: step + AFTERMATH,
  });
  return [
    only(setUp, around("a save at a lock", saves)),
    { ...only(setUp, around("a clear, with an erase due", clears), saves - 2), hasFullPages: true },
  ];
}
