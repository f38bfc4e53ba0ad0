/** The tagged operand, which can be anything, and mostly takes one byte. operands.h reads it. */
import type { Operand } from "../program.ts";

/** The last tags: the register, and those that a value follows. */
export const FIXED_TAGS = {
  REGISTER_TAG: 251,
  U8_TAG: 252,
  I16_TAG: 253,
  I32_TAG: 254,
  FIELD_TAG: 255,
};
const ENTRY_BYTES = 2;

export function littleEndian(value: number, length: number): number[] {
  return Array.from({ length }, (_, position) => (value >> (8 * position)) & 0xff);
}

export function fitsI16(value: number): boolean {
  return (value << 16) >> 16 === value;
}

function spelledOut(operand: Operand): number[] {
  if (operand.kind === "slot") return [operand.index];
  if (operand.kind === "field") return [FIXED_TAGS.FIELD_TAG, ...littleEndian(operand.address, 2)];
  if (operand.kind !== "constant") return [FIXED_TAGS.REGISTER_TAG];
  const { value } = operand;
  if (value >>> 8 === 0) return [FIXED_TAGS.U8_TAG, value];
  if (fitsI16(value)) return [FIXED_TAGS.I16_TAG, ...littleEndian(value, 2)];
  return [FIXED_TAGS.I32_TAG, ...littleEndian(value, 4)];
}

/** One number for each field, and each constant that an entry can hold. Fields sort first. */
function keyOf(operand: Operand): number | undefined {
  if (operand.kind === "field") return operand.address - 0x20000;
  return operand.kind === "constant" && fitsI16(operand.value) ? operand.value : undefined;
}

export class Dictionary {
  /** The fields' addresses and then the constants, as 16-bit signed numbers. */
  readonly entries: number[];
  readonly firstConstantTag: number;
  private readonly tags: Map<number | undefined, number>;

  /** Gives the tags that slots leave free to the operands that save the most by having one. */
  constructor(
    readonly firstFieldTag: number,
    operands: Operand[],
  ) {
    const savings = new Map<number, number>();
    for (const operand of operands) {
      const key = keyOf(operand);
      if (key === undefined) continue;
      savings.set(key, (savings.get(key) ?? -ENTRY_BYTES) + spelledOut(operand).length - 1);
    }
    const keys = [...savings]
      .filter(([, saving]) => saving >= 0)
      .sort((a, b) => b[1] - a[1])
      .slice(0, FIXED_TAGS.REGISTER_TAG - firstFieldTag)
      .map(([key]) => key)
      .sort((a, b) => a - b);
    this.entries = keys.map((key) => (key << 16) >> 16);
    this.firstConstantTag = firstFieldTag + keys.filter((key) => !fitsI16(key)).length;
    this.tags = new Map(keys.map((key, position) => [key, firstFieldTag + position]));
  }

  encode(operand: Operand): number[] {
    const tag = this.tags.get(keyOf(operand));
    return tag === undefined ? spelledOut(operand) : [tag];
  }
}
