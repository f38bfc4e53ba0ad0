/** Writes equal things the same way, so that fewer operations cover more of the code. */
import { JUMP_IF_ZERO, JUMP_UNLESS_ZERO, REGISTER, constant, samePlace } from "../program.ts";
import type { Block, Operand, Routine, Step } from "../program.ts";
import { invertJump } from "./jumps.ts";
import { LIVE_REGISTER, Liveness } from "./liveness.ts";

function bothWays(pairs: [string, string][]): Map<string, string> {
  return new Map([...pairs, ...pairs.map(([a, b]): [string, string] => [b, a])]);
}

const OPPOSITE = bothWays([
  ["Equal", "NotEqual"],
  ["LessThan", "GreaterThanOrEqual"],
  ["GreaterThan", "LessThanOrEqual"],
]);

/** The operation that gives the same result with its operands swapped. */
const MIRROR = bothWays([
  ["LessThan", "GreaterThan"],
  ["LessThanOrEqual", "GreaterThanOrEqual"],
  ...["Equal", "NotEqual", "Add", "Multiply", "And", "Or", "Xor"].map((v): [string, string] => [
    v,
    v,
  ]),
]);

/** Inputs run right to left, so this puts the register on the left and a constant on the right. */
const OPERAND_ORDER: Operand["kind"][] = ["constant", "field", "slot", "register"];

function rename(step: Step, verbs: Map<string, string>): boolean {
  const [type, verb, form] = step.name.split("_");
  if (!verbs.has(verb)) return false;
  step.name = [type, verbs.get(verb), form].join("_");
  return true;
}

function tidyArithmetic(step: Step): void {
  const [right, left] = step.inputs;
  if (step.name === "i32_Subtract_ss" && right.kind === "constant") {
    step.name = "i32_Add_ss";
    step.inputs = [constant(-right.value), left];
  } else if (left && OPERAND_ORDER.indexOf(right.kind) > OPERAND_ORDER.indexOf(left.kind)) {
    if (rename(step, MIRROR)) step.inputs = [left, right];
  }
}

/** The jump that ends the block and the step before it, if that only computes its condition. */
function conditionOf(block: Block, liveness: Liveness): [Step, Step] | undefined {
  const [test, jump] = block.steps.slice(-2);
  const isConditional = jump?.name === JUMP_IF_ZERO || jump?.name === JUMP_UNLESS_ZERO;
  const isFed = isConditional && [test.output, jump.inputs[0]].every((o) => samePlace(o, REGISTER));
  return isFed && !liveness.after(block).has(LIVE_REGISTER) ? [test, jump] : undefined;
}

export function canonicalise(routine: Routine): void {
  const liveness = new Liveness(routine);
  for (const block of routine.blocks) {
    block.steps.forEach(tidyArithmetic);
    let condition = conditionOf(block, liveness);
    while (condition?.[0].name === "i32_EqualToZero_s") {
      const [test, jump] = condition;
      invertJump(jump);
      jump.inputs = [test.inputs[0], jump.inputs[1]];
      block.steps.splice(-2, 1);
      condition = conditionOf(block, liveness);
    }
    if (condition?.[1].name === JUMP_IF_ZERO && rename(condition[0], OPPOSITE)) {
      invertJump(condition[1]);
    }
  }
}
