// How long the cart's longest step takes on the chip while the bot is at work.
import { BlockKind, Input, Report } from "../sim/tetris/contract.ts";
import { DEFAULT_BOARD } from "../boards/index.ts";
import { Register } from "../sim/board/cpu/cpu.ts";
import { loadCart } from "../cli/load-tetris.ts";
import { blockOf, bootWith } from "./rig.ts";
import type { Row, Table } from "./table.ts";

const GOAL_MS = 0.5;
/** A lock also scores, runs the parts' hooks and brings the next piece. */
const LOCK_GOAL_MS = 0.65;
const RETURN_VALUE = 0;
const THUMB_BIT = 1;

/** Rows with holes, as high as they can stand, are the most work to judge. */
const RAGGED = Array.from({ length: 18 }, (_, y) => `row ${y % 2 ? "X.XXXX.XXX" : "XXXX.XXXX."}`);

const FOUR_ROWS = ["active I 1 7 0", "row X.........", ...Array<string>(4).fill("row XXXXXXXXX.")];
const EXTRA_BUTTONS = "setting extra-buttons on";

export const VERSUS = ["mode versus", "level 10", EXTRA_BUTTONS];
/** The player's first drop. By then eight rows wait. */
export const VERSUS_DROP_AT = 17_900;

/** The set-up that goes on from so many idle steps after another. */
function after(idleMs: number, setUp: readonly string[]): string[] {
  const cart = loadCart();
  cart.start(blockOf(setUp));
  for (let step = 0; step < idleMs; step++) cart.step(0);
  return [`state ${Buffer.from(cart.save(BlockKind.Snapshot)).toString("hex")}`];
}

/** Of the steps in which the player's piece locked, and of the others. */
function longestSteps(
  setUp: readonly string[],
  steps: number,
  dropsFrom = Infinity,
): { lock: number; other: number } {
  const { board } = bootWith(DEFAULT_BOARD, setUp);
  const { cpu } = board.chip;
  const longest = { lock: 0, other: 0 };
  for (let step = 0; step < steps; step++) {
    if (step >= dropsFrom) board.buttons = Input.Button8;
    board.runTo("cart_step");
    const began = board.now;
    board.runTo(cpu.get(Register.Lr) & ~THUMB_BIT);
    const kind = cpu.get(RETURN_VALUE) & Report.Lock ? "lock" : "other";
    longest[kind] = Math.max(longest[kind], board.now - began);
  }
  return longest;
}

/** The demo and Versus are each watched for `watchMs`. */
export function stepTable(watchMs = VERSUS_DROP_AT): Table {
  const demo = longestSteps(["mode demo"], watchMs);
  const hint = longestSteps(["mode practice", "setting hint on", "pieces T", ...RAGGED], 100);
  const versus = longestSteps(after(VERSUS_DROP_AT - watchMs, VERSUS), watchMs + 100, watchMs);
  const clear = (ms: number): number =>
    Math.max(
      ...Object.values(
        longestSteps([...VERSUS, `setting clear-delay ${ms}`, ...FOUR_ROWS], 200, 10),
      ),
    );
  const link = longestSteps(["mode link"], 500);
  const row = (label: string, ms: number, goal = GOAL_MS): Row => ({
    label,
    values: [ms],
    decimals: 2,
    goal,
  });
  return {
    name: "steps",
    heading: "The longest step, ms",
    columns: ["Modelled"],
    rows: [
      row("Hint, on a stack of 18 rows", hint.other),
      row("Demo, thinking or moving", demo.other),
      row("Demo, at a lock", demo.lock, LOCK_GOAL_MS),
      row("Versus at level 10", versus.other),
      row("Versus, at a lock that raises 8 rows", versus.lock, LOCK_GOAL_MS),
      row("Versus, the player's four rows", clear(150), LOCK_GOAL_MS),
      row("The same with `clear-delay 0`", clear(0), LOCK_GOAL_MS),
      row("Link, making a message", link.other),
    ],
  };
}
