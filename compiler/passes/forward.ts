/**
 * Removes moves, by having their readers read the source instead. This is what turns wasm3's
 * argument copies into a call's list of operands, and a load into an operand of the next step.
 */
import { samePlace } from "../wasm3/program.ts";
import type { Block, Routine, Step } from "../wasm3/program.ts";
import { overwrites } from "./effects.ts";
import { Liveness, isDeadMove, stepBack, variableOf } from "./liveness.ts";

/** The steps that read the result of the move at `position`, if its source would do for all. */
function readersOf(
  block: Block,
  position: number,
  liveAfter: ReadonlySet<number>,
): Step[] | undefined {
  const { inputs, output } = block.steps[position];
  const readers: Step[] = [];
  let sourceHolds = true;
  for (let later = position + 1; later < block.steps.length; later++) {
    const step = block.steps[later];
    if (step.inputs.some((input) => samePlace(output, input))) {
      if (!sourceHolds) return undefined;
      readers.push(step);
    }
    if (samePlace(step.output, output!)) return readers;
    sourceHolds &&= !overwrites(step, inputs[0]);
  }
  return liveAfter.has(variableOf(output)!) ? undefined : readers;
}

function dropIdleMoves(block: Block, liveAfter: ReadonlySet<number>): void {
  const live = new Set(liveAfter);
  for (let position = block.steps.length - 1; position >= 0; position--) {
    const step = block.steps[position];
    const movesToItself = step.name === "Move" && samePlace(step.output, step.inputs[0]);
    if (movesToItself || isDeadMove(step, live)) block.steps.splice(position, 1);
    else stepBack(step, live);
  }
}

/** Whether the step at `position` was a move that could go. */
function forward(block: Block, position: number, liveAfter: ReadonlySet<number>): boolean {
  const { name, inputs, output } = block.steps[position];
  if (name !== "Move" || variableOf(output) === undefined) return false;
  const readers = readersOf(block, position, liveAfter);
  if (!readers) return false;
  for (const reader of readers) {
    reader.inputs = reader.inputs.map((input) => (samePlace(output, input) ? inputs[0] : input));
  }
  block.steps.splice(position, 1);
  return true;
}

export function forwardMoves(routine: Routine): void {
  const liveness = new Liveness(routine);
  for (const block of routine.blocks) {
    const liveAfter = liveness.after(block);
    dropIdleMoves(block, liveAfter);
    for (let position = 0; position < block.steps.length;) {
      if (!forward(block, position, liveAfter)) position++;
    }
  }
}
