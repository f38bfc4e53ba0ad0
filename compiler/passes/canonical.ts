/** Writes equal things the same way, so that fewer operations cover more of the code. */
import { JUMP_IF_ZERO, REGISTER, constant, invertJump, samePlace } from "../wasm3/program.ts";
import type { Block, Operand, Routine, Step } from "../wasm3/program.ts";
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
const OPERAND_ORDER: Operand["kind"][] = ["constant", "field", "global", "slot", "register"];

function rename(step: Step, verbs: Map<string, string>): boolean {
  const [type, verb, form] = step.name.split("_");
  if (!verbs.has(verb)) return false;
  step.name = [type, verbs.get(verb), form].join("_");
  return true;
}

export function isComparison({ name }: Pick<Step, "name">): boolean {
  return /Equal|Than/.test(name);
}

/** False if the step is no comparison, or orders floats: a NaN is neither less nor greater. */
export function invertComparison(step: Step): boolean {
  if (/^f.*Than/.test(step.name)) return false;
  if (step.name === "i32_EqualToZero_s") tidyArithmetic(step);
  return rename(step, OPPOSITE);
}

/** Each side has one operand, or two if it has 64 bits. */
function swapSides(step: Step): void {
  const middle = step.inputs.length >> 1;
  if (!rename(step, MIRROR)) return;
  step.inputs = [...step.inputs.slice(middle), ...step.inputs.slice(0, middle)];
}

function tidyArithmetic(step: Step): void {
  const [right, left] = [step.inputs[0], step.inputs[step.inputs.length >> 1]];
  if (step.name === "i32_EqualToZero_s") {
    step.name = "i32_Equal_ss";
    step.inputs = [constant(0), right];
  } else if (step.name === "i32_Subtract_ss" && right.kind === "constant") {
    step.name = "i32_Add_ss";
    step.inputs = [constant(-right.value), left];
  } else if (left && OPERAND_ORDER.indexOf(right.kind) > OPERAND_ORDER.indexOf(left.kind)) {
    swapSides(step);
  }
}

/** Makes a comparison that only feeds a jump always jump when it holds. */
function tidyJump(block: Block, liveness: Liveness): void {
  const [test, jump] = block.steps.slice(-2);
  if (jump?.name !== JUMP_IF_ZERO || !samePlace(jump.inputs[0], REGISTER)) return;
  if (!liveness.after(block).has(LIVE_REGISTER) && invertComparison(test)) invertJump(jump);
}

/** The set has no operations for "greater". */
function turnToLess(step: Step): void {
  if (step.name.includes("Greater")) swapSides(step);
}

/** A value that has just been stored is still in the register, which takes no byte to name. */
function preferRegister(step: Step, position: number, steps: Step[]): void {
  const before = steps[position - 1];
  if (before?.name !== "Move" || !samePlace(before.inputs[0], REGISTER)) return;
  step.inputs = step.inputs.map((input) => (samePlace(before.output, input) ? REGISTER : input));
}

export function canonicalise(routine: Routine): void {
  const liveness = new Liveness(routine);
  for (const block of routine.blocks) {
    block.steps.forEach(preferRegister);
    block.steps.forEach(tidyArithmetic);
    tidyJump(block, liveness);
    block.steps.forEach(turnToLess);
  }
}
