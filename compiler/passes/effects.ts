/** What a step may do besides giving its result. */
import { FIRST_SCRATCH_SLOT, HIGH_HALF, WORD_BYTES } from "../wasm3/program.ts";
import { givesHighHalf, samePlace } from "../wasm3/program.ts";
import type { Operand, Step } from "../wasm3/program.ts";

export function overwrites({ name, output }: Step, operand: Operand): boolean {
  if (samePlace(output, operand)) return true;
  if (samePlace(HIGH_HALF, operand) && givesHighHalf(name)) return true;
  if (operand.kind === "field") {
    if (output?.kind === "field") return Math.abs(output.address - operand.address) < WORD_BYTES;
    return /Store|^Mem|^Call$/.test(name);
  }
  const isScratch = operand.kind === "slot" && operand.index >= FIRST_SCRATCH_SLOT;
  return name === "Call" && (isScratch || operand.kind === "global");
}

export function mayTrap({ name, inputs }: Step, memoryBytes: number): boolean {
  const valueOf = (operand: Operand): number =>
    operand.kind === "constant" ? operand.value >>> 0 : NaN;
  if (name.startsWith("f")) return false;
  if (/Divide|Remainder/.test(name)) return !(valueOf(inputs[0]) % 0xffffffff > 0);
  if (!/Load|Store/.test(name)) return /^(Mem|Unreachable|Call)|_Trunc_/.test(name);
  return !(valueOf(inputs.at(-1)!) + valueOf(inputs.at(-2)!) + WORD_BYTES <= memoryBytes);
}

/** Whether it matters only through the slot that it writes. */
export function isPure(step: Step, memoryBytes: number): boolean {
  if (step.output?.kind !== "slot" || givesHighHalf(step.name)) return false;
  return !mayTrap(step, memoryBytes) && !step.name.includes("Load");
}

/** Whether the step can come after the `later` ones instead, none of which reads its result. */
export function canPass(step: Step, later: Step[], memoryBytes: number): boolean {
  const isMovable = isPure(step, memoryBytes);
  return later.every(
    (other) =>
      !step.inputs.some((input) => overwrites(other, input)) &&
      !(givesHighHalf(step.name) && other.inputs.some((input) => samePlace(HIGH_HALF, input))) &&
      (isMovable || (step.name !== "Call" && isPure(other, memoryBytes))),
  );
}
