/**
 * Decides at build time the bounds check of each word at a constant address. One that passes is a
 * field, which any operation can take in place of a slot; one that fails still traps when it runs.
 */
import { REGISTER, constant, move } from "../program.ts";
import type { Field, Routine, Step } from "../program.ts";

const WORD_BYTES = 4;

function resolve(step: Step, memoryBytes: number): Step {
  if (!/_(Load|Store)_/.test(step.name)) return step;
  const [base, offset] = step.inputs.slice(-2);
  if (base.kind !== "constant" || offset.kind !== "constant") return step;
  const address = (base.value >>> 0) + (offset.value >>> 0);
  if (address >= memoryBytes) return step;

  const field: Field = { kind: "field", address };
  if (address % WORD_BYTES === 0 && address + WORD_BYTES <= memoryBytes) {
    if (step.name === "i32_Load_i32_s") return move(REGISTER, field);
    if (step.name === "i32_Store_i32_ss") return move(field, step.inputs[0]);
  }
  return { ...step, inputs: [...step.inputs.slice(0, -2), constant(address), constant(0)] };
}

export function findFields(routine: Routine, memoryBytes: number): void {
  for (const block of routine.blocks) {
    block.steps = block.steps.map((step) => resolve(step, memoryBytes));
  }
}
