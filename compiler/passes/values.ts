/**
 * Takes the register out of the code and puts it back. In between, every step writes to a slot of
 * its own, so steps can be moved without regard to what the register holds.
 */
import { REGISTER, highestSlot, move, slot, stepsOf } from "../wasm3/program.ts";
import type { Block, Operand, Routine, Slot, Step } from "../wasm3/program.ts";
import { separateValues } from "./allocate.ts";
import { overwrites } from "./effects.ts";
import { forwardMoves } from "./forward.ts";
import { Liveness, variableOf } from "./liveness.ts";

/** `t = a + b; v = t` becomes `v = a + b`, if v can stand for t wherever that is read. */
function writeInPlace(block: Block, position: number, liveAfter: ReadonlySet<number>): boolean {
  const { steps } = block;
  const { name, inputs, output } = steps[position];
  const [from, to] = [variableOf(inputs[0]), variableOf(output)];
  if (name !== "Move" || from === undefined || to === undefined || liveAfter.has(from))
    return false;
  const reads = (step: Step, value: number): boolean =>
    step.inputs.some((input) => variableOf(input) === value);

  let written = position - 1;
  for (; written >= 0 && variableOf(steps[written].output) !== from; written--) {
    if (reads(steps[written], to) || overwrites(steps[written], output!)) return false;
  }
  if (written < 0) return false;
  const readers = steps.slice(written + 1, position);
  let holds = true;
  for (const step of steps.slice(position + 1)) {
    if (reads(step, from) && !holds) return false;
    readers.push(step);
    if (variableOf(step.output) === from) break;
    holds &&= !overwrites(step, output!);
  }
  for (const step of readers) {
    step.inputs = step.inputs.map((input) => (variableOf(input) === from ? output! : input));
  }
  steps[written].output = output;
  steps.splice(position, 1);
  return true;
}

export function leaveRegister(routine: Routine): void {
  const standIn = slot(highestSlot(routine) + 1);
  const replace = <T extends Operand>(operand: T): T | Slot =>
    operand.kind === "register" ? standIn : operand;
  for (const step of stepsOf(routine)) {
    step.inputs = step.inputs.map(replace);
    step.output &&= replace(step.output);
  }
  separateValues(routine);
  forwardMoves(routine);
  const liveness = new Liveness(routine);
  for (const block of routine.blocks) {
    const liveAfter = liveness.after(block);
    for (let position = 0; position < block.steps.length;) {
      if (!writeInPlace(block, position, liveAfter)) position++;
    }
  }
  forwardMoves(routine);
}

export function returnToRegister(routine: Routine): void {
  for (const block of routine.blocks) {
    block.steps = block.steps.flatMap((step) =>
      step.output && step.name !== "Move"
        ? [{ ...step, output: REGISTER }, move(step.output, REGISTER)]
        : step,
    );
  }
}

/** The values that one step writes and one step reads, with the step that writes each. */
export class Temporaries {
  private readonly writers = new Map<number, Step>();

  constructor(routine: Routine) {
    const [written, read] = [new Set(routine.parameterSlots), new Set<number>()];
    const shared = new Set<number>();
    const note = (operand: Operand | undefined, seen: Set<number>): void => {
      if (operand?.kind === "slot") (seen.has(operand.index) ? shared : seen).add(operand.index);
    };
    for (const step of stepsOf(routine)) {
      for (const input of step.inputs) note(input, read);
      note(step.output, written);
      if (step.output?.kind === "slot") this.writers.set(step.output.index, step);
    }
    for (const value of shared) this.writers.delete(value);
  }

  writerOf(operand: Operand | undefined): Step | undefined {
    return operand?.kind === "slot" ? this.writers.get(operand.index) : undefined;
  }
}
