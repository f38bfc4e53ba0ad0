/**
 * Moves a loop's test from its top to its bottom, where it fuses with the count and the jump back.
 * That is only shorter if the first turn is certain, as in `for (let i = 0; i < 4; i++)`.
 */
import { isConditional, outcome, samePlace } from "../wasm3/program.ts";
import type { Block, Operand, Routine } from "../wasm3/program.ts";
import { overwrites } from "./effects.ts";
import { Temporaries } from "./values.ts";

const COMPARE: Record<string, ((left: number, right: number) => boolean) | undefined> = {
  Equal: (left, right) => left === right,
  NotEqual: (left, right) => left !== right,
  LessThan: (left, right) => left < right,
  LessThanOrEqual: (left, right) => left <= right,
  GreaterThan: (left, right) => left > right,
  GreaterThanOrEqual: (left, right) => left >= right,
};

function valueAfter({ steps }: Block, operand: Operand): number | undefined {
  if (operand.kind === "constant") return operand.value;
  const writer = steps.findLast((step) => overwrites(step, operand));
  const [source] =
    writer?.name === "Move" && samePlace(writer.output, operand) ? writer.inputs : [];
  return source?.kind === "constant" ? source.value : undefined;
}

/** Where the block that follows will go, if it is only a test and this block decides it. */
function beyondTest(block: Block, temporaries: Temporaries): Block | undefined {
  if (block.next?.steps.length !== 2) return undefined;
  const [test, jump] = block.next.steps;
  if (!isConditional(jump) || temporaries.writerOf(jump.inputs[0]) !== test) return undefined;
  const [type, verb] = test.name.split("_");
  if (type !== "i32" && type !== "u32") return undefined;
  const [right, left] = test.inputs.map((input) => valueAfter(block, input));
  if (!COMPARE[verb] || right === undefined || left === undefined) return undefined;
  const holds =
    type === "u32" ? COMPARE[verb](left >>> 0, right >>> 0) : COMPARE[verb](left, right);
  return outcome(block.next, !holds);
}

export function rotateLoops(routine: Routine): void {
  const temporaries = new Temporaries(routine);
  for (const block of routine.blocks) block.next = beyondTest(block, temporaries) ?? block.next;
}
