/** The ways in which an operation can find an operand, with what each costs. */
import type { Block, Constant, Field, Operand, Slot, Target } from "../program.ts";
import { fitsI16, littleEndian } from "./dictionary.ts";
import type { Dictionary } from "./dictionary.ts";

/** Where things lie in the packed code. Lengths never depend on it. */
export interface Addresses {
  ofBlock(block: Block): number;
  ofFunction(index: number): number;
}

export interface Context {
  dictionary: Dictionary;
  addresses: Addresses;
  /** The operand's own address. */
  here: number;
}

export interface Encoding {
  name: string;
  fits(operand: Operand): boolean;
  bytes(operand: Operand, context: Context): number[];
  /** The C that reads the operand's value, and the C that reads a pointer to its place. */
  value?: string;
  place?: string;
  /** Estimates for a Cortex-M3: the size of that C, and the instructions that it runs. */
  codeBytes: number;
  instructions: number;
}

type Indexed = { index: number };

/** Distances count from the end of their own bytes. */
export function distance(block: Block, length: number, { addresses, here }: Context): number {
  return addresses.ofBlock(block) - (here + length);
}

export const TAGGED: Encoding = {
  name: "any",
  fits: ({ kind }) => ["register", "slot", "field", "constant"].includes(kind),
  bytes: (operand, { dictionary }) => dictionary.encode(operand),
  value: "tagged_value()",
  place: "tagged_place()",
  codeBytes: 5,
  instructions: 12,
};

export const IN_REGISTER: Encoding = {
  name: "r",
  fits: ({ kind }) => kind === "register",
  bytes: () => [],
  value: "_r0",
  codeBytes: 0,
  instructions: 0,
};

const SLOT: Encoding = {
  name: "s",
  fits: ({ kind }) => kind === "slot",
  bytes: (operand) => [(operand as Slot).index],
  value: "*slot_at(read_u8())",
  place: "slot_at(read_u8())",
  codeBytes: 7,
  instructions: 2,
};

const FIELD: Encoding = {
  name: "f",
  fits: ({ kind }) => kind === "field",
  bytes: (operand) => littleEndian((operand as Field).address, 2),
  value: "*field_at(read_u16())",
  place: "field_at(read_u16())",
  codeBytes: 6,
  instructions: 2,
};

function inPlace(type: string, length: number, holds: (value: number) => boolean): Encoding {
  return {
    name: type,
    fits: (operand) => operand.kind === "constant" && holds(operand.value),
    bytes: (operand) => littleEndian((operand as Constant).value, length),
    value: `read_${type}()`,
    codeBytes: 4,
    instructions: 1,
  };
}

const U8 = inPlace("u8", 1, (value) => value >>> 8 === 0);
const I16 = inPlace("i16", 2, fitsI16);
const U32 = inPlace("u32", 4, () => true);

/** A constant that is part of the operation itself. */
export function builtIn(value: number): Encoding {
  return {
    name: `is${value}`.replace("-", "Minus"),
    fits: (operand) => operand.kind === "constant" && operand.value === value,
    bytes: () => [],
    value: `${value >>> 0}u`,
    codeBytes: 1,
    instructions: 0,
  };
}

function branch(name: string, length: number, fits: (target: Target) => boolean): Encoding {
  return {
    name,
    fits: (operand) => operand.kind === "target" && fits(operand),
    bytes: (operand, context) =>
      littleEndian(distance((operand as Target).block, length, context), length),
    value: `read_i${8 * length}()`,
    codeBytes: 6,
    instructions: 2,
  };
}

export const NEAR: Encoding = branch("near", 1, (target) => !target.far);
const FAR = branch("far", 2, () => true);

const TABLE: Encoding = {
  name: "table",
  fits: ({ kind }) => kind === "table",
  bytes(operand, context) {
    const { blocks } = operand as { blocks: Block[] };
    const cases = blocks.map((block, position) => distance(block, 3 + 2 * position, context));
    return [blocks.length - 1, ...cases.flatMap((to) => littleEndian(to, 2))];
  },
  codeBytes: 20,
  instructions: 8,
};

const GLOBAL: Encoding = {
  name: "g",
  fits: ({ kind }) => kind === "global",
  bytes: (operand) => [(operand as Indexed).index],
  value: "&globals[read_u8()]",
  codeBytes: 12,
  instructions: 3,
};

const FUNCTION: Encoding = {
  name: "function",
  fits: ({ kind }) => kind === "function",
  bytes: (operand, { addresses }) =>
    littleEndian(addresses.ofFunction((operand as Indexed).index), 2),
  codeBytes: 0,
  instructions: 0,
};

/** The encoding that suits every operand of the kind. */
export function general({ kind }: Operand): Encoding {
  const special: Record<string, Encoding> = {
    target: FAR,
    table: TABLE,
    global: GLOBAL,
    function: FUNCTION,
  };
  return special[kind] ?? TAGGED;
}

/** The encoding that reads this operand fastest. */
export function direct(operand: Operand): Encoding {
  const all = [IN_REGISTER, SLOT, FIELD, U8, I16, U32, NEAR];
  return all.find((encoding) => encoding.fits(operand)) ?? general(operand);
}
