import { UserError } from "../../sim/console/user-error.ts";
import type { RecordedFunction } from "./record.ts";

const WASM3_I32 = 1;
const WASM3_I64 = 2;
const MAX_PARAMETERS = 16;
const [BLOCK, IF, EMPTY_BLOCK_TYPE, I32_BLOCK_TYPE] = [0x02, 0x04, 0x40, 0x7f];
const PREFIX = 0xfc;
const [LAST_FLOAT_CONVERSION, MEMORY_COPY, MEMORY_FILL] = [0x07, 0x0a, 0x0b];

type Range = [first: number, last: number];

/** The Wasm opcodes that the port lacks. wasm3 compiles return_call as a call that goes on. */
// prettier-ignore
const UNSUPPORTED: Record<string, Range[]> = {
  "call_indirect": [[0x11, 0x11]],
  "return_call": [[0x12, 0x13]],
  "memory.size": [[0x3f, 0x3f]],
  "memory.grow": [[0x40, 0x40]],
  "floats": [[0x2a, 0x2b], [0x38, 0x39], [0x43, 0x44], [0x5b, 0x66], [0x8b, 0xa6], [0xa8, 0xab], [0xae, 0xbf]],
  "i64": [[0x29, 0x29], [0x30, 0x35], [0x37, 0x37], [0x3c, 0x3e], [0x42, 0x42], [0x50, 0x5a], [0x79, 0x8a], [0xa7, 0xa7], [0xac, 0xad], [0xc2, 0xc4]],
};

export function refuse(functionName: string, cause: string): never {
  throw new UserError(`The wasm3 port cannot express ${functionName}: ${cause}.`);
}

function featureOf([opcode, following]: [number, number]): string | undefined {
  if (opcode >= BLOCK && opcode <= IF) {
    // wasm3 also forgets a loop's parameters when a plain br goes back to it.
    const isPlain = following === EMPTY_BLOCK_TYPE || following === I32_BLOCK_TYPE;
    return isPlain ? undefined : "a block with parameters, or with results other than one i32";
  }
  if (opcode === PREFIX && following !== MEMORY_COPY && following !== MEMORY_FILL) {
    return following <= LAST_FLOAT_CONVERSION ? "floats" : "passive data or tables";
  }
  const isWithin = ([first, last]: Range): boolean => opcode >= first && opcode <= last;
  return Object.keys(UNSUPPORTED).find((feature) => UNSUPPORTED[feature].some(isWithin));
}

/** Fails unless the function keeps to 32-bit integers, direct calls and a fixed memory. */
export function checkFeatures(name: string, recorded: RecordedFunction): void {
  for (const type of [...recorded.parameterTypes, ...recorded.resultTypes]) {
    if (type !== WASM3_I32) refuse(name, `it uses ${type === WASM3_I64 ? "i64" : "floats"}`);
  }
  if (recorded.resultTypes.length > 1) refuse(name, "it returns several values");
  if (recorded.parameterTypes.length > MAX_PARAMETERS) {
    refuse(name, `it has more than ${MAX_PARAMETERS} parameters`);
  }
  for (const opcode of recorded.opcodes) {
    const feature = featureOf(opcode);
    if (feature) refuse(name, `it uses ${feature}`);
  }
  if (recorded.error) refuse(name, `wasm3's compiler says "${recorded.error}"`);
}
