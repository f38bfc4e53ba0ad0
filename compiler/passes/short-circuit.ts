/**
 * Binaryen works out both sides of a cheap && or ||, and joins them with an and, an or or a select.
 * Here two jumps are shorter, and often skip the second side.
 */
import { JUMP_IF_ZERO, JUMP_UNLESS_ZERO, isConditional, outcome } from "../wasm3/program.ts";
import type { Block, Operand, Routine, Step } from "../wasm3/program.ts";
import { isComparison } from "./canonical.ts";
import { canPass, isPure } from "./effects.ts";
import { Temporaries } from "./values.ts";

/** If `first` is zero, or if it is not, that settles the whole; otherwise `second` does. */
interface Split {
  first: Operand;
  settlesOnZero: boolean;
  settlesAsZero: boolean;
  second: Operand;
}

function splitOf(
  { name, inputs }: Step,
  steps: Step[],
  temporaries: Temporaries,
): Split | undefined {
  if (name === "Select_i32_sss") {
    const [first, ifZero, otherwise] = inputs;
    const [settled, second] =
      ifZero.kind === "constant" ? [ifZero, otherwise] : [otherwise, ifZero];
    if (settled.kind !== "constant") return undefined;
    return { first, settlesOnZero: settled === ifZero, settlesAsZero: settled.value === 0, second };
  }
  const isAnd = name === "u32_And_ss";
  if (!isAnd && name !== "u32_Or_ss") return undefined;
  const places = inputs.map((input) => steps.indexOf(temporaries.writerOf(input)!));
  if (places.some((at) => at < 0 || (isAnd && !isComparison(steps[at])))) return undefined;
  const [first, second] = places[0] < places[1] ? inputs : inputs.toReversed();
  return { first, settlesOnZero: isAnd, settlesAsZero: isAnd, second };
}

/** Moves to `later` the steps that only it needs. */
function postpone(block: Block, later: Block, temporaries: Temporaries, memoryBytes: number): void {
  const needed = new Set([temporaries.writerOf(later.steps[0].inputs[0])]);
  for (let position = block.steps.length - 1; position >= 0; position--) {
    const step = block.steps[position];
    if (!needed.has(step) || !isPure(step, memoryBytes)) continue;
    if (!canPass(step, block.steps.slice(position + 1), memoryBytes)) continue;
    later.steps.unshift(...block.steps.splice(position, 1));
    for (const input of step.inputs) needed.add(temporaries.writerOf(input));
  }
}

export function shortCircuit(routine: Routine, memoryBytes: number): void {
  const temporaries = new Temporaries(routine);
  const divide = (block: Block): Block[] => {
    const [join, jump] = block.steps.slice(-2);
    if (!isConditional(jump) || temporaries.writerOf(jump.inputs[0]) !== join) return [block];
    const split = splitOf(join, block.steps, temporaries);
    if (!split) return [block];
    const settled = outcome(block, split.settlesAsZero);
    const later: Block = {
      steps: [{ ...jump, inputs: [split.second, jump.inputs[1]] }],
      next: block.next,
    };
    block.steps.length -= 2;
    postpone(block, later, temporaries, memoryBytes);
    block.steps.push({
      ...jump,
      name: split.settlesOnZero ? JUMP_IF_ZERO : JUMP_UNLESS_ZERO,
      inputs: [split.first, { kind: "target", block: settled }],
    });
    block.next = later;
    return [...divide(block), ...divide(later)];
  };
  routine.blocks = routine.blocks.flatMap(divide);
}
