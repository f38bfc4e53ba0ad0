// Format 2 from the outside, as docs/internals/save-format.md gives it: enough to take a block apart, and to
// forge blocks that the cart would never write.
import { BLOCK_BYTES, MAX_BLOCK_BYTES } from "../../sim/tetris/contract.ts";

const SECTIONS_AT = 11;

export const [SETTINGS, GAME, BOARD, QUEUE, RECORDS, LATER_SETTINGS, LATER_GAME] = [
  1, 2, 3, 4, 5, 6, 7,
];

/** The bits of each section, by id. */
export type Sections = Map<number, number[]>;

/** The width of each field of the section GAME, in order. */
// prettier-ignore
const WIDTHS = {
  isSnapshot: 1, inSelfTest: 1, mode: 5, startingLevel: 5, paused: 1, waiting: 1, ending: 2,
  playedMs: 30, score: 24, lines: 17, piece: 3, rotation: 2, place: 9, sinceFallMs: 10,
  groundedMs: 9, lockRestarts: 4, airLifts: 4, lowestRow: 5, turnedLast: 1, heldPiece: 3, swaps: 3,
  flashMs: 8, turnOnEntry: 2, holdOnEntry: 1, combo: 8, lastClearWasDifficult: 1, random: 32,
  bag: 8, nextSeed: 32, pieces: 17, finesse: 15, unranked: 1, countdownMs: 12,
};
export type Field = keyof typeof WIDTHS;
export const FIELDS = Object.keys(WIDTHS) as Field[];

export function bitsOf(value: number, width: number): number[] {
  return Array.from({ length: width }, (_, bit) => (value >>> bit) & 1);
}

export function valueOf(bits: number[]): number {
  return bits.reduce((sum, bit, index) => sum + bit * 2 ** index, 0);
}

export function sectionsOf(block: Uint8Array): Sections {
  const bits = [...block.subarray(SECTIONS_AT)].flatMap((byte) => bitsOf(byte, 8));
  const sections: Sections = new Map();
  for (let id; (id = valueOf(bits.splice(0, 4)));) {
    sections.set(id, bits.splice(0, valueOf(bits.splice(0, 12))));
  }
  return sections;
}

export function blockWith(sections: Sections): Uint8Array {
  const block = new Uint8Array(MAX_BLOCK_BYTES);
  block.set(new TextEncoder().encode("RDC\x02\0\0\0\0\0\0\x02"));
  [...sections]
    .flatMap(([id, bits]) => [...bitsOf(id, 4), ...bitsOf(bits.length, 12), ...bits])
    .forEach((bit, index) => setBit(block, 8 * SECTIONS_AT + index, bit));
  seal(block);
  return block.subarray(BLOCK_BYTES).some(Boolean) ? block : block.slice(0, BLOCK_BYTES);
}

export function setBit(block: Uint8Array, bit: number, value: number): void {
  block[bit >> 3] = (block[bit >> 3] & ~(1 << (bit & 7))) | (value << (bit & 7));
}

/** Gives a block of either format the checks that fit it. */
export function seal(block: Uint8Array): Uint8Array {
  const view = new DataView(block.buffer, block.byteOffset);
  const checksum = (from: number, to: number) => {
    let hash = 0x811c9dc5;
    for (let at = from; at < to; at += 4) {
      hash = Math.imul(hash ^ (at < block.length ? view.getInt32(at, true) : 0), 0x01000193);
      hash = (hash << 13) | (hash >>> 19);
    }
    return hash;
  };
  if (block[3] !== 1) view.setUint16(8, checksum(BLOCK_BYTES, MAX_BLOCK_BYTES), true);
  view.setInt32(4, checksum(8, BLOCK_BYTES), true);
  return block;
}

/** A copy with another section, or without it. */
export function withSection(block: Uint8Array, id: number, bits?: number[]): Uint8Array {
  const sections = sectionsOf(block);
  if (bits) sections.set(id, bits);
  else sections.delete(id);
  return blockWith(sections);
}

/** A copy with these stored values. */
export function withFields(block: Uint8Array, values: Partial<Record<Field, number>>): Uint8Array {
  const old = sectionsOf(block).get(GAME)!;
  const bits = FIELDS.flatMap((field) => {
    const stored = old.splice(0, WIDTHS[field]);
    return field in values ? bitsOf(values[field]!, WIDTHS[field]) : stored;
  });
  return withSection(block, GAME, bits);
}
