/**
 * Puts a function's body in place of a call where that costs little or nothing: if the function is tiny, such
 * as a field's setter, or has only this one caller. Binaryen weighs calls by their size in Wasm, and
 * counts the callers that only the desktop reaches, so it leaves many of both. A cart that is built
 * for speed also has short functions inlined where they are hot, as an array's accessors often are.
 */
import { REGISTER, calleesOf, highestSlot, move, slot, stepsOf } from "../wasm3/program.ts";
import type { Block, Operand, Program, Routine, Step } from "../wasm3/program.ts";
import { callGroups, calleeOf, roots } from "./calls.ts";
import { HOT, heatOf, isShort } from "./heat.ts";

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

/** The function to put in a step's place, if it is a call that should go. */
export type Choice = (step: Step) => Routine | undefined;

/** Leaves out imports, and recursive functions, since hosts count their calls under way. */
function plainCallees(program: Program): Choice {
  const plain = new Map(
    callGroups(program)
      .filter(({ isRecursive }) => !isRecursive)
      .map(({ routines: [routine] }) => [routine.index, routine]),
  );
  return (step) => {
    const callee = plain.get(calleeOf(step)!);
    return callee?.blocks[0].steps[0]?.name === "Import" ? undefined : callee;
  };
}

/** A function with one caller stays a function if that call is among `kept`. */
export function cheapCalls(program: Program, kept: ReadonlySet<Step> = new Set()): Choice {
  const calls = new Map<number, number>();
  for (const index of [...roots(program), ...program.routines.flatMap(calleesOf)]) {
    calls.set(index, (calls.get(index) ?? 0) + 1);
  }
  const plainCallee = plainCallees(program);
  return (step) => {
    const callee = plainCallee(step);
    if (!callee) return undefined;
    const isTiny = callee.blocks.length <= TINY_STEPS && stepsOf(callee).length <= TINY_STEPS;
    return (calls.get(callee.index) === 1 && !kept.has(step)) || isTiny ? callee : undefined;
  };
}

/** The hot calls of short functions that save the most time for so many steps more. */
export function hotCalls(program: Program, spareSteps: number): Choice {
  const plainCallee = plainCallees(program);
  const calls = [...heatOf(program)].flatMap(([{ steps }, heat]) =>
    steps.flatMap((step) => {
      const callee = plainCallee(step);
      return callee && heat >= HOT && isShort(callee)
        ? { step, heat, callee, size: stepsOf(callee).length }
        : [];
    }),
  );
  // A function that grows now is weighed again, at its new size, in the next round.
  const hotSteps = new Set(calls.map(({ step }) => step));
  const innermost = calls.filter(({ callee }) => !stepsOf(callee).some((it) => hotSteps.has(it)));
  const chosen = new Map<Step, Routine>();
  for (const { step, callee, size } of innermost.sort(
    (a, b) => b.heat / b.size - a.heat / a.size,
  )) {
    if (size > spareSteps) continue;
    spareSteps -= size;
    chosen.set(step, callee);
  }
  return (step) => chosen.get(step);
}

/** Says whether there were any to inline. */
export function inlineCalls(caller: Routine, choice: Choice): boolean {
  if (!stepsOf(caller).some(choice)) return false;

  const firstSlot = highestSlot(caller) + 1;
  const split = (block: Block): Block[] => {
    const blocks = [block];
    for (const step of block.steps.splice(0)) {
      const last = blocks.at(-1)!;
      const callee = choice(step);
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
