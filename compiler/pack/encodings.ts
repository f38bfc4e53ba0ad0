/** The ways in which an operation can find an operand, with what each costs. */
import { HIGH_SLOT } from "../passes/frames.ts";
import { WORD_BYTES } from "../wasm3/program.ts";
import type { Block, Constant, Operand, Target } from "../wasm3/program.ts";
import { ESCAPE_TAGS, NEAR_WORDS } from "./dictionary.ts";
import type { Lookup } from "./dictionary.ts";

/** Where things lie. Lengths never depend on it. */
export interface Context {
  dictionary: Lookup;
  /** The offset of linear memory in the cart's RAM. */
  memoryAt: number;
  /** From the byte after the opcode. */
  distanceTo(block: Block): number;
  addressOf(functionIndex: number): number;
}

export interface Encoding {
  name: string;
  fits(operand: Operand, dictionary: Lookup): boolean;
  /** In the packed code. One that varies must come last in its operation. */
  length: number | ((operand: Operand, dictionary: Lookup) => number);
  bytes(operand: Operand, context: Context): number[];
  /** The C for its value, and for a pointer to its place, with `@` for where its bytes begin. */
  value?: string;
  place?: string;
  /** For an operand that repeats an earlier one of the operation: that one's place among them. */
  repeats?: number;
  /** Estimates for a Cortex-M3 in flash: the size of that C, and the cycles that it takes. */
  codeBytes: number;
  cycles: number;
}

type Of<Kind> = Extract<Operand, { kind: Kind }>;

export function littleEndian(value: number, length = 4): number[] {
  const bytes: number[] = [];
  while (bytes.length < length) bytes.push((value >> (8 * bytes.length)) & 0xff);
  return bytes;
}

export function lengthOf({ length }: Encoding, operand: Operand, dictionary: Lookup): number {
  return typeof length === "number" ? length : length(operand, dictionary);
}

function word(place: string): Pick<Encoding, "value" | "place"> {
  return { value: `*${place}`, place };
}

/** An operand without a tag is first put in a word that has one: see `stagedOperands`. */
export const TAGGED: Encoding = {
  name: "any",
  fits: ({ kind }) =>
    kind === "slot" || kind === "register" || kind === "field" || kind === "constant",
  length: 1,
  bytes: (operand, { dictionary }) => [dictionary.tagOf(operand)!],
  ...word("tagged(_pc[@])"),
  codeBytes: 8,
  cycles: 9,
};

export const IN_REGISTER: Encoding = {
  name: "r",
  fits: ({ kind }) => kind === "register",
  length: 0,
  bytes: () => [],
  value: "_r0",
  codeBytes: 0,
  cycles: 0,
};

/** The rest of the last 64-bit result. */
const HIGH: Encoding = {
  ...IN_REGISTER,
  name: "high",
  fits: (operand) => operand === HIGH_SLOT,
  value: "words[HIGH_WORD]",
  codeBytes: 2,
  cycles: 2,
};

export const NEAR_WORD: Encoding = {
  name: "s",
  fits: (operand, dictionary) => (dictionary.wordOf(operand) ?? NEAR_WORDS) < NEAR_WORDS,
  length: 1,
  bytes: (operand, { dictionary }) => [dictionary.wordOf(operand)!],
  ...word("(words + _pc[@])"),
  codeBytes: 6,
  cycles: 5,
};

export const FAR_WORD: Encoding = {
  name: "f",
  fits: ({ kind }) => kind === "slot" || kind === "field",
  length: 2,
  bytes: (operand, { memoryAt }) =>
    littleEndian(
      operand.kind === "field"
        ? memoryAt + operand.address
        : WORD_BYTES * (operand as Of<"slot">).index,
      2,
    ),
  ...word("word_at(u16_at(_pc + @))"),
  codeBytes: 5,
  cycles: 6,
};

/** A byte longer than a tag, but faster. The set has it only where the profile makes that worth while. */
export const FAST_FIELD: Encoding = {
  ...FAR_WORD,
  name: "field",
  fits: ({ kind }) => kind === "field",
};

function inPlace(name: string, length: number, holds: (value: number) => boolean): Encoding {
  return {
    name,
    fits: (operand) => operand.kind === "constant" && holds(operand.value),
    length,
    bytes: (operand) => littleEndian((operand as Constant).value, length),
    value: length === 1 ? "_pc[@]" : `${name}_at(_pc + @)`,
    codeBytes: length === 1 ? 2 : 4,
    cycles: length === 1 ? 3 : 4,
  };
}

const U8 = inPlace("u8", 1, (value) => value >>> 8 === 0);
const I16 = inPlace("i16", 2, (value) => (value << 16) >> 16 === value);
const U32 = inPlace("u32", 4, () => true);

/** A constant that is part of the operation itself. */
export function builtIn(value: number): Encoding {
  return {
    name: `is${value}`.replace("-", "Minus"),
    fits: (operand) => operand.kind === "constant" && operand.value === value,
    length: 0,
    bytes: () => [],
    value: `${value >>> 0}u`,
    codeBytes: value === 0 ? 0 : 2,
    cycles: 0,
  };
}

export function repeating(earlier: number): Encoding {
  return {
    ...IN_REGISTER,
    name: `same${earlier}`,
    fits: TAGGED.fits,
    repeats: earlier,
    codeBytes: 1,
  };
}

function branch(name: string, length: number, sign: number, value: string): Encoding {
  return {
    name,
    fits: (operand) => operand.kind === "target" && (length === 2 || operand.reach === name),
    length,
    bytes: (operand, { distanceTo }) =>
      littleEndian(sign * distanceTo((operand as Target).block), length),
    value,
    codeBytes: 2 + 2 * length,
    cycles: 1 + length,
  };
}

const AHEAD = branch("ahead", 1, 1, "_pc + _pc[@]");
const BACK = branch("back", 1, -1, "_pc - _pc[@]");
const FAR = branch("far", 2, 1, "_pc + i16_at(_pc + @)");

/** The shortest that holds the operand itself, with no help from the dictionary. */
export function spelledOut(operand: Operand, dictionary: Lookup): Encoding {
  return [U8, I16, U32, FAR_WORD].find((encoding) => encoding.fits(operand, dictionary))!;
}

function special<Kind extends Operand["kind"]>(
  kind: Kind,
  bytes: (operand: Of<Kind>, context: Context) => number[],
): Encoding {
  const nowhere = { memoryAt: 0, distanceTo: () => 0, addressOf: () => 0 };
  return {
    name: kind,
    fits: (operand) => operand.kind === kind,
    length: (operand, dictionary) => bytes(operand as Of<Kind>, { ...nowhere, dictionary }).length,
    bytes: (operand, context) => bytes(operand as Of<Kind>, context),
    codeBytes: 0,
    cycles: 0,
  };
}

const TABLE = special("table", ({ blocks }, { distanceTo }) => [
  blocks.length - 1,
  ...blocks.flatMap((block) => littleEndian(distanceTo(block), 2)),
]);

/** A function with an opcode of its own needs no address. */
const FUNCTION = special("function", ({ index }, { dictionary, addressOf }) =>
  dictionary.opcodeOf(index) === undefined ? littleEndian(addressOf(index), 2) : [],
);

const ARGUMENTS = special("arguments", ({ values }, context) =>
  values.flatMap((value) => {
    const tag = context.dictionary.tagOf(value);
    if (tag !== undefined) return tag;
    const { name, bytes } = spelledOut(value, context.dictionary);
    return [ESCAPE_TAGS[name as keyof typeof ESCAPE_TAGS], ...bytes(value, context)];
  }),
);

const NAMED = [
  TAGGED,
  IN_REGISTER,
  HIGH,
  NEAR_WORD,
  FAR_WORD,
  FAST_FIELD,
  U8,
  I16,
  U32,
  AHEAD,
  BACK,
  FAR,
  TABLE,
  FUNCTION,
  ARGUMENTS,
];

export function encodingNamed(name: string): Encoding {
  const constant = /^is(Minus)?(\d+)$/.exec(name);
  if (constant) return builtIn(Number(constant[2]) * (constant[1] ? -1 : 1));
  if (name.startsWith("same")) return repeating(Number(name.slice("same".length)));
  const found = NAMED.find((encoding) => encoding.name === name);
  if (!found) throw new Error(`The set of operations names an unknown encoding, "${name}".`);
  return found;
}
