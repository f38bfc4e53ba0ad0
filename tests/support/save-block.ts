// Format 1 from the outside: enough of it to forge blocks that the cart would never write.
import { BLOCK_BYTES } from "../../assembly/contract.ts";

const FIELDS_AT = 8;

/** Each field's width in bits, in order. The cells and the queue follow. */
// prettier-ignore
const WIDTHS = {
  repeatDelay: 9, repeatRate: 8, longPress: 9, switches: 4, buttonMap: 24, records: 30 * 24,
  isSnapshot: 1, inSelfTest: 1,
  mode: 3, startingLevel: 5, paused: 1, waiting: 1, ending: 2, playedMs: 32, score: 24, lines: 17,
  piece: 3, rotation: 2, place: 9, sinceFallMs: 10, groundedMs: 9, lockRestarts: 4, airLifts: 4,
  lowestRow: 5, turnedLast: 1, heldPiece: 3, swaps: 2, flashMs: 8, turnOnEntry: 2,
  holdOnEntry: 1, combo: 8, lastClearWasDifficult: 1, random: 32, bag: 8, nextSeed: 32,
};
export type Field = keyof typeof WIDTHS;
export const FIELDS = Object.keys(WIDTHS) as Field[];

export function bitsOf(field: Field): { first: number; width: number } {
  const before = FIELDS.slice(0, FIELDS.indexOf(field));
  return {
    first: before.reduce((sum, name) => sum + WIDTHS[name], 8 * FIELDS_AT),
    width: WIDTHS[field],
  };
}

export function setBit(block: Uint8Array, bit: number, value: number): void {
  block[bit >> 3] = (block[bit >> 3] & ~(1 << (bit & 7))) | (value << (bit & 7));
}

/** Gives the block format 1's tag and a checksum that fits. */
export function seal(block: Uint8Array): Uint8Array {
  const view = new DataView(block.buffer, block.byteOffset);
  let hash = 0x811c9dc5;
  for (let at = FIELDS_AT; at < BLOCK_BYTES; at += 4) {
    hash = Math.imul(hash ^ view.getInt32(at, true), 0x01000193);
    hash = (hash << 13) | (hash >>> 19);
  }
  block.set(new TextEncoder().encode("RDC\x01"));
  view.setInt32(4, hash, true);
  return block;
}

/** A sealed copy with these stored values. A field wider than 32 bits gets zeros for the rest. */
export function withFields(block: Uint8Array, values: Partial<Record<Field, number>>): Uint8Array {
  const copy = block.slice();
  for (const [field, value] of Object.entries(values)) {
    const { first, width } = bitsOf(field as Field);
    for (let bit = 0; bit < width; bit++)
      setBit(copy, first + bit, bit < 32 ? (value >>> bit) & 1 : 0);
  }
  return seal(copy);
}
