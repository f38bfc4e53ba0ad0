/**
 * Replaces each call to a tiny function, such as a field's setter, by its body. In Wasm the call is
 * the shorter, so Binaryen keeps it; here the body is, once the constant arguments are forwarded.
 */
import { REGISTER, calleesOf, move, slot, stepsOf } from "../program.ts";
import type { Operand, Program, Routine, Step } from "../program.ts";

/** Not counting the return. */
const MAX_STEPS = 1;

function tinyBody({ blocks: [{ steps }] }: Routine): Step[] | undefined {
  const isTiny = steps.at(-1)?.name === "Return" && steps.length <= MAX_STEPS + 1;
  return isTiny ? steps : undefined;
}

function highestSlot(routine: Routine): number {
  const operands = stepsOf(routine).flatMap((step) => [...step.inputs, step.output]);
  return operands.reduce(
    (max, o) => (o?.kind === "slot" ? Math.max(max, o.index) : max),
    Math.max(0, ...routine.parameterSlots),
  );
}

/** The callee's steps in place of the call, with its slots moved up beyond the caller's. */
function expand(call: Step, callee: Routine, body: Step[], firstSlot: number): Step[] {
  const shift = <T extends Operand>(operand: T): T =>
    operand.kind === "slot" ? { ...operand, index: firstSlot + operand.index } : operand;
  const parameters = callee.parameterSlots.map((index, i) =>
    move(shift(slot(index)), call.inputs[i]),
  );
  const steps = body.flatMap(({ name, inputs, output }) =>
    name === "Return"
      ? inputs.map((result) => move(REGISTER, shift(result)))
      : [{ name, inputs: inputs.map(shift), output: output && shift(output) }],
  );
  return [...parameters, ...steps];
}

export function inlineTinyCalls(caller: Routine, { routines }: Program): void {
  const firstSlot = highestSlot(caller) + 1;
  for (const block of caller.blocks) {
    block.steps = block.steps.flatMap((step) => {
      const last = step.inputs.at(-1);
      if (step.name !== "Call" || last?.kind !== "function") return [step];
      const callee = routines.find(({ index }) => index === last.index)!;
      const body = tinyBody(callee);
      return body ? expand(step, callee, body, firstSlot) : [step];
    });
  }
}

export function dropUncalled(program: Program): void {
  const called = new Set([program.start, ...program.exports.map(({ index }) => index)]);
  for (const index of called) {
    const routine = program.routines.find((candidate) => candidate.index === index);
    if (routine) calleesOf(routine).forEach((callee) => called.add(callee));
  }
  program.routines = program.routines.filter(({ index }) => called.has(index));
}
