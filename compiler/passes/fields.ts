/**
 * Decides at build time the bounds check of each word at a constant address. One that passes is a
 * field, which any operation can take in place of a slot; one that fails still traps when it runs.
 */
import { REGISTER, WORD_BYTES, constant, move } from "../wasm3/program.ts";
import type { Field, Operand, Routine, Step } from "../wasm3/program.ts";

/** A field is found by 16 bits, which also span the executor's own words below memory. */
export const FIELDS_END = 0xe000;

/** How a narrow load is taken from the word at its address. */
const NARROWING: Record<string, { name: string; inputs: Operand[] } | undefined> = {
  i32_Load_u8_s: { name: "u32_And_ss", inputs: [constant(0xff)] },
  i32_Load_u16_s: { name: "u32_And_ss", inputs: [constant(0xffff)] },
  i32_Load_i8_s: { name: "i32_Extend8_s_s", inputs: [] },
  i32_Load_i16_s: { name: "i32_Extend16_s_s", inputs: [] },
};

function resolve(step: Step, memoryBytes: number): Step {
  if (!step.name.includes("_Load_") && !step.name.includes("_Store_")) return step;
  const [base, offset] = step.inputs.slice(-2);
  if (base.kind !== "constant" || offset.kind !== "constant") return step;
  const address = (base.value >>> 0) + (offset.value >>> 0);
  if (address >= memoryBytes) return step;

  const field: Field = { kind: "field", address };
  if (address + WORD_BYTES <= Math.min(memoryBytes, FIELDS_END)) {
    if (step.name === "i32_Load_i32_s") return move(REGISTER, field);
    if (step.name === "i32_Store_i32_ss") return move(field, step.inputs[0]);
    const narrowing = NARROWING[step.name];
    if (narrowing) return { ...step, name: narrowing.name, inputs: [...narrowing.inputs, field] };
  }
  return { ...step, inputs: [...step.inputs.slice(0, -2), constant(address), constant(0)] };
}

export function findFields(routine: Routine, memoryBytes: number): void {
  for (const block of routine.blocks) {
    block.steps = block.steps.map((step) => resolve(step, memoryBytes));
  }
}
