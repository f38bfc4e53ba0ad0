/**
 * Turns truth values back into jumps. AssemblyScript's && and || leave a 0 or a 1 in a slot on each
 * of two paths, which then meet only to test it.
 */
import {
  REGISTER,
  invertJump,
  isConditional,
  isConstant,
  outcome,
  samePlace,
} from "../wasm3/program.ts";
import { JUMP_UNLESS_ZERO, targetOf } from "../wasm3/program.ts";
import type { Block, Operand, Routine, Step } from "../wasm3/program.ts";
import { LIVE_REGISTER, Liveness } from "./liveness.ts";

/** The conditional jump that ends the block, and the step before it. */
function endOf(block: Block): { jump?: Step; before?: Step } {
  const last = block.steps.at(-1);
  return isConditional(last) ? { jump: last, before: block.steps.at(-2) } : {};
}

/** The jump, if the block does nothing else. */
function bareTest(block: Block | undefined): Step | undefined {
  return block?.steps.length === 1 ? endOf(block).jump : undefined;
}

/** A path that ends by setting what the next block tests takes a copy of that test. */
function copyTest(block: Block): void {
  const test = bareTest(block.next);
  if (!test || !samePlace(block.steps.at(-1)?.output, test.inputs[0])) return;
  block.steps.push({ ...test, inputs: test.inputs.map((input) => ({ ...input })) });
  block.next = block.next!.next;
}

function decideConstantTest(block: Block): void {
  const condition = endOf(block).jump?.inputs[0];
  if (condition?.kind !== "constant") return;
  block.next = outcome(block, condition.value === 0);
  block.steps.pop();
}

/** A call that leaves out optional arguments goes through a table, by their count. */
function decideConstantTable(block: Block): void {
  const [index, table] = block.steps.at(-1)?.inputs ?? [];
  if (table?.kind !== "table" || index.kind !== "constant") return;
  block.next = table.blocks[index.value >>> 0] ?? table.blocks.at(-1);
  block.steps.pop();
}

/** A jump to a second test of the same value goes straight to that test's outcome. */
function skipRepeatedTest(block: Block): void {
  const { jump, before } = endOf(block);
  if (!jump) return;
  const same = [jump.inputs[0]];
  if (before?.name === "Move" && samePlace(before.inputs[0], same[0])) same.push(before.output!);
  const skip = (to: Block, isZero: boolean): Block => {
    const test = bareTest(to);
    return test && same.some((value) => samePlace(value, test.inputs[0]))
      ? outcome(to, isZero)
      : to;
  };
  const target = targetOf(jump)!;
  const jumpsOnZero = jump.name !== JUMP_UNLESS_ZERO;
  target.block = skip(target.block, jumpsOnZero);
  block.next = skip(block.next!, !jumpsOnZero);
}

/** The value that a step compares with zero, if that is all it does. */
function comparedWithZero({ name, inputs }: Step): Operand | undefined {
  if (name === "i32_EqualToZero_s") return inputs[0];
  if (name !== "i32_Equal_ss" && name !== "i32_NotEqual_ss") return undefined;
  const zero = inputs.findIndex((input) => isConstant(input, 0));
  return zero < 0 ? undefined : inputs[1 - zero];
}

/** A jump compares with zero by itself. */
function absorbComparison(block: Block, liveness: Liveness): void {
  const { jump, before } = endOf(block);
  const value = jump && before && comparedWithZero(before);
  if (!value || !samePlace(jump.inputs[0], REGISTER) || liveness.after(block).has(LIVE_REGISTER))
    return;
  if (before.name !== "i32_NotEqual_ss") invertJump(jump);
  jump.inputs = [value, jump.inputs[1]];
  block.steps.splice(-2, 1);
}

export function simplifyConditions(routine: Routine): void {
  const liveness = new Liveness(routine);
  for (const block of routine.blocks) absorbComparison(block, liveness);
  for (const block of routine.blocks) {
    decideConstantTest(block);
    decideConstantTable(block);
    skipRepeatedTest(block);
    copyTest(block);
  }
}
