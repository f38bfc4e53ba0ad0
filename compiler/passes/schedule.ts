/** Works out each temporary just before it is read, so that it can pass through the register. */
import { constant, isConstant } from "../wasm3/program.ts";
import type { Block, Routine, Step } from "../wasm3/program.ts";
import { invertComparison, isComparison } from "./canonical.ts";
import { canPass } from "./effects.ts";
import { Temporaries } from "./values.ts";

/** `!(a < b)` becomes `a >= b`, and `(a < b) != 0` loses its second half. */
function absorbTruthTest(writer: Step, reader: Step): boolean {
  const [right, left = constant(0)] = reader.inputs;
  const isTest =
    /^i32_(Equal|NotEqual)/.test(reader.name) && [right, left].some((o) => isConstant(o, 0));
  if (!isTest || !isComparison(writer)) return false;
  if (reader.name !== "i32_NotEqual_ss" && !invertComparison(writer)) return false;
  [reader.name, reader.inputs] = [writer.name, writer.inputs];
  return true;
}

function scheduleBlock({ steps }: Block, temporaries: Temporaries, memoryBytes: number): void {
  for (let position = steps.length - 1; position > 0; position--) {
    const reader = steps[position];
    const writers = reader.inputs.map((input) => {
      const writer = temporaries.writerOf(input);
      return writer ? steps.lastIndexOf(writer, position - 1) : -1;
    });
    // A select's condition comes first, since a comparison fuses with it.
    const wishes = [
      ...(reader.name.startsWith("Select") ? [writers[0]] : []),
      ...writers.toSorted((a, b) => b - a),
    ];
    const from = wishes.find(
      (at) => at >= 0 && canPass(steps[at], steps.slice(at + 1, position), memoryBytes),
    );
    if (from === undefined) continue;
    const [writer] = steps.splice(from, 1);
    if (!absorbTruthTest(writer, reader)) steps.splice(position - 1, 0, writer);
  }
}

export function schedule(routine: Routine, memoryBytes: number): void {
  const temporaries = new Temporaries(routine);
  for (const block of routine.blocks) scheduleBlock(block, temporaries, memoryBytes);
}
