/**
 * Moves a loop's test from its top to its bottom, where it fuses with the count and the jump back.
 * That is only shorter if the first turn is certain, as in `for (let i = 0; i < 4; i++)`.
 */
import { constant, isConditional, outcome, samePlace } from "../wasm3/program.ts";
import type { Block, Constant, Operand, Routine } from "../wasm3/program.ts";
import { overwrites } from "./effects.ts";
import { fold } from "./fold.ts";
import { Temporaries } from "./values.ts";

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
  if (!/^[iu]32_(Equal|NotEqual|(Less|Greater)Than(OrEqual)?)_/.test(test.name)) return undefined;
  const [right, left] = test.inputs.map((input) => valueAfter(block, input));
  if (right === undefined || left === undefined) return undefined;
  const result = fold({ name: test.name, inputs: [constant(right), constant(left)] });
  return outcome(block.next, (result as Constant).value === 0);
}

export function rotateLoops(routine: Routine): void {
  const temporaries = new Temporaries(routine);
  for (const block of routine.blocks) block.next = beyondTest(block, temporaries) ?? block.next;
}
