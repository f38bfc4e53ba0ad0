/** Works out a step on constants when the cart is built. */
import { constant } from "../wasm3/program.ts";
import type { Operand, Step } from "../wasm3/program.ts";

/** By verb. Unsigned operations get their operands as unsigned numbers. */
const ARITHMETIC: Record<string, ((left: number, right: number) => number | boolean) | undefined> =
  {
    Equal: (left, right) => left === right,
    NotEqual: (left, right) => left !== right,
    LessThan: (left, right) => left < right,
    LessThanOrEqual: (left, right) => left <= right,
    GreaterThan: (left, right) => left > right,
    GreaterThanOrEqual: (left, right) => left >= right,
    Add: (left, right) => left + right,
    Subtract: (left, right) => left - right,
    Multiply: Math.imul,
    And: (left, right) => left & right,
    Or: (left, right) => left | right,
    Xor: (left, right) => left ^ right,
    ShiftLeft: (left, right) => left << right,
    ShiftRight: (left, right) => (left < 0 ? left >> right : left >>> right),
  };

/** The step's result, if its constant inputs decide it. */
export function fold({ name, inputs }: Pick<Step, "name" | "inputs">): Operand | undefined {
  const [right, left] = inputs;
  if (right?.kind !== "constant") return undefined;
  if (name === "Select_i32_sss") return inputs[right.value === 0 ? 1 : 2];
  if (name === "i32_EqualToZero_s") return constant(Number(right.value === 0));
  const [type, verb] = name.split("_");
  const work = ARITHMETIC[verb];
  if (!work || left?.kind !== "constant" || (type !== "i32" && type !== "u32")) return undefined;
  const read = (value: number): number => (type === "u32" ? value >>> 0 : value);
  return constant(Number(work(read(left.value), read(right.value))));
}
