/**
 * Puts a function's body in place of a call where that costs little or nothing: if the function is tiny, such
 * as a field's setter, or has only this one caller. Binaryen weighs calls by their size in Wasm, and
 * counts the callers that only the desktop reaches, so it leaves many of both.
 */
import { REGISTER, calleesOf, highestSlot, move, slot, stepsOf } from "../wasm3/program.ts";
import type { Block, Callee, Operand, Program, Routine, Step } from "../wasm3/program.ts";
import { callGroups, roots } from "./calls.ts";

/** With the return. A call takes as long as these, and is not much shorter. */
const TINY_STEPS = 5;

/** A copy of the callee that takes `args`, keeps to slots from `firstSlot` up and goes on to `next`. */
function expand(callee: Routine, call: Step, firstSlot: number, next: Block): Block[] {
  const copies = new Map(callee.blocks.map((block): [Block, Block] => [block, { steps: [] }]));
  const copyOf = (block: Block): Block => copies.get(block)!;
  const relocate = <T extends Operand>(operand: T): T => {
    if (operand.kind === "slot") return { ...operand, index: firstSlot + operand.index };
    if (operand.kind === "target") return { ...operand, block: copyOf(operand.block) };
    return operand.kind === "table" ? { ...operand, blocks: operand.blocks.map(copyOf) } : operand;
  };
  for (const [block, copy] of copies) {
    copy.next = block.steps.at(-1)?.name === "Return" ? next : block.next && copyOf(block.next);
    copy.steps = block.steps.flatMap(
      ({ name, inputs, output, origin = callee.name, offsets = [] }): Step[] =>
        name === "Return"
          ? inputs.map((result) => move(REGISTER, relocate(result)))
          : [
              {
                name,
                inputs: inputs.map(relocate),
                output: output && relocate(output),
                origin,
                offsets: [...offsets, ...(call.offsets ?? [])],
              },
            ],
    );
  }
  const steps = callee.parameterSlots.map((index, i) =>
    move(relocate(slot(index)), call.inputs[i]),
  );
  return [{ steps, next: copyOf(callee.blocks[0]) }, ...copies.values()];
}

/** Finds the functions to inline. A recursive one never is: hosts count its calls under way. */
export function inlinable(program: Program): (index: number) => Routine | undefined {
  const calls = new Map<number, number>();
  for (const index of [...roots(program), ...program.routines.flatMap(calleesOf)]) {
    calls.set(index, (calls.get(index) ?? 0) + 1);
  }
  const plain = new Map(
    callGroups(program)
      .filter(({ isRecursive }) => !isRecursive)
      .map(({ routines: [routine] }) => [routine.index, routine]),
  );
  return (index) => {
    const callee = plain.get(index);
    if (!callee || callee.blocks[0].steps[0]?.name === "Import") return undefined;
    const isTiny = callee.blocks.length <= TINY_STEPS && stepsOf(callee).length <= TINY_STEPS;
    return calls.get(index) === 1 || isTiny ? callee : undefined;
  };
}

/** Says whether there were any to inline. */
export function inlineCalls(
  caller: Routine,
  bodyOf: (index: number) => Routine | undefined,
): boolean {
  const calleeOf = ({ name, inputs }: Step): Routine | undefined =>
    name === "Call" ? bodyOf((inputs.at(-1) as Callee).index) : undefined;
  if (!stepsOf(caller).some(calleeOf)) return false;

  const firstSlot = highestSlot(caller) + 1;
  const split = (block: Block): Block[] => {
    const blocks = [block];
    for (const step of block.steps.splice(0)) {
      const last = blocks.at(-1)!;
      const callee = calleeOf(step);
      if (callee) {
        const after: Block = { steps: [], next: last.next };
        const body = expand(callee, step, firstSlot, after);
        last.next = body[0];
        blocks.push(...body, after);
      } else {
        last.steps.push(step);
      }
    }
    return blocks;
  };
  caller.blocks = caller.blocks.flatMap(split);
  return true;
}
