/**
 * Puts a function's body in place of a call where that is no longer: if the function is tiny, such
 * as a field's setter, or has only this one caller. Binaryen weighs calls by their size in Wasm, and
 * counts the callers that only the desktop reaches, so it leaves many of both.
 */
import { REGISTER, calleesOf, move, slot, stepsOf } from "../program.ts";
import type { Block, Operand, Program, Routine, Step } from "../program.ts";

/** One step and the return. */
const TINY_STEPS = 2;

function highestSlot(routine: Routine): number {
  return stepsOf(routine)
    .flatMap((step) => [...step.inputs, step.output])
    .map((operand) => (operand?.kind === "slot" ? operand.index : 0))
    .concat(routine.parameterSlots)
    .reduce((highest, index) => Math.max(highest, index), 0);
}

/** A copy of the callee that takes `args`, keeps to slots from `firstSlot` up and goes on to `next`. */
function expand(callee: Routine, args: Operand[], firstSlot: number, next: Block): Block[] {
  const copies = new Map(callee.blocks.map((block): [Block, Block] => [block, { steps: [] }]));
  const copyOf = (block: Block): Block => copies.get(block)!;
  const relocate = <T extends Operand>(operand: T): T => {
    if (operand.kind === "slot") return { ...operand, index: firstSlot + operand.index };
    if (operand.kind === "target") return { ...operand, block: copyOf(operand.block) };
    return operand.kind === "table" ? { ...operand, blocks: operand.blocks.map(copyOf) } : operand;
  };
  for (const [block, copy] of copies) {
    copy.next = block.steps.at(-1)?.name === "Return" ? next : block.next && copyOf(block.next);
    copy.steps = block.steps.flatMap(({ name, inputs, output, origin = callee.name }): Step[] =>
      name === "Return"
        ? inputs.map((result) => move(REGISTER, relocate(result)))
        : [{ name, inputs: inputs.map(relocate), output: output && relocate(output), origin }],
    );
  }
  const steps = callee.parameterSlots.map((index, i) => move(relocate(slot(index)), args[i]));
  return [{ steps, next: copyOf(callee.blocks[0]) }, ...copies.values()];
}

function roots({ start, exports }: Program): number[] {
  return [...exports.map(({ index }) => index), ...(start === undefined ? [] : [start])];
}

/** How many places call each function, the host being one. */
export function countCalls(program: Program): Map<number, number> {
  const calls = new Map<number, number>();
  for (const index of [...roots(program), ...program.routines.flatMap(calleesOf)]) {
    calls.set(index, (calls.get(index) ?? 0) + 1);
  }
  return calls;
}

export function inlineCalls(
  caller: Routine,
  { routines }: Program,
  calls: Map<number, number>,
): void {
  const firstSlot = highestSlot(caller) + 1;
  const calleeOf = ({ name, inputs }: Step): Routine | undefined => {
    const last = inputs.at(-1);
    if (name !== "Call" || last?.kind !== "function" || last.index === caller.index)
      return undefined;
    const callee = routines.find(({ index }) => index === last.index)!;
    return calls.get(callee.index) === 1 || stepsOf(callee).length <= TINY_STEPS
      ? callee
      : undefined;
  };
  const split = (block: Block): Block[] => {
    const position = block.steps.findIndex(calleeOf);
    if (position < 0) return [block];
    const [call, ...rest] = block.steps.splice(position);
    const after: Block = { steps: rest, next: block.next };
    const body = expand(calleeOf(call)!, call.inputs, firstSlot, after);
    block.next = body[0];
    return [block, ...body, ...split(after)];
  };
  caller.blocks = caller.blocks.flatMap(split);
}

/** Drops the functions that are no longer called, and puts each callee before its callers. */
export function orderByCalls(program: Program): void {
  const waiting = new Map(program.routines.map((routine) => [routine.index, routine]));
  program.routines = [];
  const visit = (index: number): void => {
    const routine = waiting.get(index);
    if (!routine) return;
    waiting.delete(index);
    calleesOf(routine).forEach(visit);
    program.routines.push(routine);
  };
  roots(program).forEach(visit);
}
