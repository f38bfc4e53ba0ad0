/** Checks a function against what the port lacks. */
import type { RecordedCode, RecordedFunction } from "./record.ts";
import { refuse } from "./refusal.ts";

const MAX_PARAMETERS = 16;
const [BLOCK, IF] = [0x02, 0x04];
/** No result, or one i32, i64, f32 or f64. */
const PLAIN_BLOCK_TYPES = [0x40, 0x7f, 0x7e, 0x7d, 0x7c];
const PREFIX = 0xfc;
const [LAST_FLOAT_CONVERSION, MEMORY_COPY, MEMORY_FILL] = [0x07, 0x0a, 0x0b];

type Range = [first: number, last: number];

/** The Wasm opcodes that the port lacks. wasm3 compiles return_call as a call that goes on. */
// prettier-ignore
const UNSUPPORTED: Record<string, Range[]> = {
  "return_call": [[0x12, 0x13]],
  "references, or a table that changes": [[0x25, 0x26], [0xd0, 0xd2]],
  "SIMD": [[0xfd, 0xfd]],
  "exceptions": [[0x06, 0x0a], [0x18, 0x19]],
  "atomics": [[0xfe, 0xfe]],
};

const FEATURE_BY_OPCODE = Array.from({ length: 0x100 }, (_, opcode) =>
  Object.keys(UNSUPPORTED).find((feature) =>
    UNSUPPORTED[feature].some(([first, last]) => opcode >= first && opcode <= last),
  ),
);

function featureOf(opcode: number, following: number): string | undefined {
  if (opcode >= BLOCK && opcode <= IF) {
    // wasm3 also forgets a loop's parameters when a plain br goes back to it.
    const isPlain = PLAIN_BLOCK_TYPES.includes(following);
    return isPlain ? undefined : "a block with parameters, or with results other than one number";
  }
  if (opcode === PREFIX && following !== MEMORY_COPY && following !== MEMORY_FILL) {
    if (following <= LAST_FLOAT_CONVERSION) return undefined;
    return following < MEMORY_COPY ? "a passive data segment" : "a table that changes";
  }
  return FEATURE_BY_OPCODE[opcode];
}

/** A host passes and takes words. */
export function checkHostSignature(name: string, recorded: RecordedFunction): void {
  const other = [...recorded.parameterTypes, ...recorded.resultTypes].find(
    (type) => type !== "i32",
  );
  if (other) refuse(name, `it passes an ${other} to or from the console, which knows only i32`);
  checkSignature(name, recorded);
}

function checkSignature(
  name: string,
  { parameterTypes, resultTypes }: RecordedFunction,
  offsets: number[] = [],
): void {
  if (resultTypes.length > 1) refuse(name, "it returns several values", offsets);
  if (parameterTypes.length > MAX_PARAMETERS) {
    refuse(name, `it has more than ${MAX_PARAMETERS} parameters`, offsets);
  }
}

export function checkCode(name: string, recorded: RecordedFunction, code: RecordedCode): void {
  for (const { opcode, following, offset } of code.opcodes) {
    const feature = featureOf(opcode, following);
    if (feature) refuse(name, `it uses ${feature}`, [offset]);
  }

  const offsets = code.opcodes.map(({ offset }) => offset);
  checkSignature(name, recorded, offsets.slice(0, 1));
  if (code.error) refuse(name, `wasm3's compiler says "${code.error}"`, offsets.slice(-1));
}
