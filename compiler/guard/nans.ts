// Wasm leaves the sign and payload of a new NaN to the engine, and a cart can see both. So every
// host gives the same one: executor/numbers.h on the chip, and these functions in the simulator.
import { F32, F64, Op } from "../wasm/reader.ts";

const SELECT = 0x1b;
const [DEMOTE, PROMOTE] = [0xb6, 0xbb];

export const FLOAT_TYPES = [F32, F64];

/** The type of the instruction's result, if that may be a new NaN: from `ceil` to `max`, or a cast. */
export function nanTypeOf(op: number): number | undefined {
  if ((op >= 0x8d && op <= 0x97) || op === DEMOTE) return F32;
  if ((op >= 0x9b && op <= 0xa5) || op === PROMOTE) return F64;
  return undefined;
}

/** The body of a function that gives its parameter, or the one NaN in place of any other. */
export function canonicalNan(type: number): number[] {
  const [nan, equal] =
    type === F32
      ? [[Op.ConstF32, 0, 0, 0xc0, 0x7f], 0x5b]
      : [[Op.ConstF64, 0, 0, 0, 0, 0, 0, 0xf8, 0x7f], 0x61];
  const value = [Op.LocalGet, 0];
  return [/* no locals */ 0, ...value, ...nan, ...value, ...value, equal, SELECT, Op.End];
}
