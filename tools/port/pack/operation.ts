/** One of the executor's operations: some of wasm3's in a row, each with its operands' encodings. */
import { IN_REGISTER, TAGGED, general } from "./encodings.ts";
import type { Context, Encoding } from "./encodings.ts";
import type { Item } from "./lower.ts";

export interface Part {
  name: string;
  encodings: Encoding[];
}

export interface Operation {
  /** Unique, and a name in C. */
  name: string;
  parts: Part[];
  /** Whether what it leaves in the register is never read, so that it need not be put there. */
  discardsRegister: boolean;
}

export function operation(parts: Part[], discardsRegister: boolean): Operation {
  const names = parts.map(({ name, encodings }) =>
    [name.replace(/_s+$/, ""), ...encodings.map((encoding) => encoding.name)].join("_"),
  );
  return {
    name: names.join("__") + (discardsRegister ? "__discard" : ""),
    parts,
    discardsRegister,
  };
}

/** The operation that can run this item whatever its operands. */
export function generalOperation({ name, operands }: Item): Operation {
  return operation([{ name, encodings: operands.map(general) }], false);
}

export function canDiscardRegister(items: Item[]): boolean {
  return !items.at(-1)!.registerNeededAfter && !items.some((item) => item.registerNeededAtJump);
}

/** Whether the operation can run these items, whose names are known to match. */
export function fits({ parts, discardsRegister }: Operation, items: Item[]): boolean {
  if (discardsRegister && !canDiscardRegister(items)) return false;
  return items.every(({ operands }, part) => {
    const { encodings } = parts[part];
    return (
      operands.length === encodings.length &&
      operands.every((operand, position) =>
        // A tag would find the machine's register, which such an operation does not keep up to date.
        discardsRegister && operand.kind === "register"
          ? encodings[position] === IN_REGISTER
          : encodings[position].fits(operand),
      )
    );
  });
}

// What follows are estimates for a Cortex-M3. They guide the choice; the benchmark judges it.

const DISPATCH_INSTRUCTIONS = 4;
const TABLE_ENTRY_AND_TAIL_BYTES = 7;
/** To save and restore the return address, in an operation that calls a reader. */
const PROLOGUE = { bytes: 6, instructions: 2 };
/** To turn the flags into 0 or 1, which a fused jump has no need of. */
const FLAG = { bytes: 8, instructions: 4 };
const COMPARISON = /Equal|Than/;
const BODY_BYTES: [RegExp, number][] = [
  [/^Mem/, 44],
  [/Divide|Remainder/, 24],
  [/Load|Store/, 16],
  [/Select|Shift|Rot|Return|Ctz|Popcnt/, 6],
  [/./, 3],
];

function callsOut({ parts }: Operation): boolean {
  return parts.some((part) => part.encodings.includes(TAGGED) || /^Import|^Mem/.test(part.name));
}

function makesFlag({ parts, discardsRegister }: Operation, part: number): boolean {
  const isConsumed = /If|Select/.test(parts[part + 1]?.name ?? "");
  return COMPARISON.test(parts[part].name) && !(discardsRegister && isConsumed);
}

/** The flash that the operation itself takes. */
export function price(candidate: Operation): number {
  let bytes = TABLE_ENTRY_AND_TAIL_BYTES + (callsOut(candidate) ? PROLOGUE.bytes : 0);
  candidate.parts.forEach(({ name, encodings }, part) => {
    bytes += BODY_BYTES.find(([pattern]) => pattern.test(name))![1];
    if (makesFlag(candidate, part)) bytes += FLAG.bytes;
    for (const encoding of encodings) bytes += encoding.codeBytes;
  });
  return bytes;
}

/** The instructions that each part runs beyond its body, which is the same in any operation. */
export function overheads(candidate: Operation): number[] {
  const once = DISPATCH_INSTRUCTIONS + (callsOut(candidate) ? PROLOGUE.instructions : 0);
  return candidate.parts.map(({ encodings }, part) => {
    const fixed = (part === 0 ? once : 0) + (makesFlag(candidate, part) ? FLAG.instructions : 0);
    return encodings.reduce((sum, encoding) => sum + encoding.instructions, fixed);
  });
}

/** The bytes that follow the operation's index. `context.here` is the address of the first. */
export function operandBytes(
  { parts }: Operation,
  items: Item[],
  { dictionary, addresses, here }: Context,
): number[] {
  const bytes: number[] = [];
  items.forEach(({ operands }, part) =>
    operands.forEach((operand, position) => {
      const context = { dictionary, addresses, here: here + bytes.length };
      bytes.push(...parts[part].encodings[position].bytes(operand, context));
    }),
  );
  return bytes;
}
