/**
 * What a cart names by one byte. A tag picks an entry of the dictionary, which is the place of a
 * word in RAM: a slot, a global, a field or a constant alike. A spare opcode picks a function.
 */
import { WORD_BYTES } from "../wasm3/program.ts";
import type { Operand } from "../wasm3/program.ts";

/** Among a call's arguments these last tags are no entries: a value of that type follows. */
export const ESCAPE_TAGS = { u8: 252, i16: 253, u32: 254, f: 255 };
const MAX_ENTRIES = ESCAPE_TAGS.u8;
/** As far as a byte reaches without the dictionary. */
export const NEAR_WORDS = 0x100;

const ENTRY_BYTES = 2;
/** A function's address, and its entry in the table of operations. */
const LISTED_BYTES = 4;
/** A constant's word also takes RAM, and room in the cart's data. */
const CONSTANT_BYTES = 2.5;

const [FIELD_KEYS, CONSTANT_KEYS] = [2 ** 32, 2 ** 33];

/** One number for each word. The register's is 0, and so is that of what is no word. */
export function keyOf(operand: Operand): number {
  if (operand.kind === "slot") return operand.index;
  if (operand.kind === "field") return FIELD_KEYS + operand.address;
  return operand.kind === "constant" ? CONSTANT_KEYS + (operand.value >>> 0) : 0;
}

/** The bytes that having an entry would save, for each word or function. */
export class Savings extends Map<number, number> {
  add(key: number, bytes: number): void {
    this.set(key, (this.get(key) ?? 0) + bytes);
  }

  best(count: number, price: (key: number) => number): number[] {
    return [...this]
      .map(([key, bytes]) => ({ key, gain: bytes - price(key) }))
      .filter(({ gain }) => gain >= 0)
      .sort((a, b) => b.gain - a.gain)
      .slice(0, count)
      .map(({ key }) => key);
  }
}

export class Dictionary {
  /** Their words follow `firstConstant` in this order. */
  readonly constants: number[];
  /** The functions that have the opcodes from 1 on. */
  readonly listed: number[];
  private readonly tags: Map<number, number>;
  private readonly constantWords: Map<number, number>;
  private readonly opcodes: Map<number, number>;

  /** The first `fixedWords` always have entries. */
  constructor(
    words: Savings,
    calls: Savings,
    limits: { fixedWords: number; firstConstant: number; spareOpcodes: number },
  ) {
    for (let word = 0; word < limits.fixedWords; word++) words.set(word, Number.MAX_SAFE_INTEGER);
    const keys = words
      .best(MAX_ENTRIES, (key) => ENTRY_BYTES + (key >= CONSTANT_KEYS ? CONSTANT_BYTES : 0))
      .sort((a, b) => a - b);
    const constants = keys.filter((key) => key >= CONSTANT_KEYS);
    this.tags = new Map(keys.map((key, tag) => [key, tag]));
    this.constants = constants.map((key) => key - CONSTANT_KEYS);
    this.constantWords = new Map(constants.map((key, i) => [key, limits.firstConstant + i]));
    this.listed = calls.best(limits.spareOpcodes, () => LISTED_BYTES);
    this.opcodes = new Map(this.listed.map((index, i) => [index, 1 + i]));
  }

  tagOf(operand: Operand): number | undefined {
    return this.tags.get(keyOf(operand));
  }

  opcodeOf(functionIndex: number): number | undefined {
    return this.opcodes.get(functionIndex);
  }

  /** The word of a slot, or of a constant that has one. */
  wordOf(operand: Operand): number | undefined {
    return operand.kind === "slot" ? operand.index : this.constantWords.get(keyOf(operand));
  }

  /** Each entry: an offset in the cart's RAM, where linear memory begins at `memoryAt`. */
  entries(memoryAt: number): number[] {
    return [...this.tags.keys()].map((key) =>
      key >= FIELD_KEYS && key < CONSTANT_KEYS
        ? memoryAt + key - FIELD_KEYS
        : WORD_BYTES * (this.constantWords.get(key) ?? key),
    );
  }
}

/** What packing needs to know of a dictionary. */
export type Lookup = Pick<Dictionary, "tagOf" | "opcodeOf" | "wordOf">;

/** As if there were room for everything, to learn what would be used. */
export const BOUNDLESS: Lookup = {
  tagOf: () => 0,
  opcodeOf: () => undefined,
  wordOf: (operand) =>
    operand.kind === "slot" ? operand.index : operand.kind === "constant" ? 0 : undefined,
};
