// The block as a stream of bit fields behind a tag and a checksum. One function both writes and
// reads a field, so the two directions cannot disagree about the layout.
import { BLOCK_BYTES } from "../../console/contract";

/** "RDC", then the format's version. */
const TAG = 0x01_43_44_52;
const CHECKSUM_AT = 4;
const FIELDS_AT = 8;

export const BLOCK = memory.data(BLOCK_BYTES, 4);

let reading = false;
let bitPosition = 0;
let allInRange = true;

/** FNV-1a over the fields' words, with a rotation so that high bits reach the low ones. */
function checksum(): i32 {
  let hash: i32 = 0x811c9dc5;
  for (let at = FIELDS_AT; at < BLOCK_BYTES; at += 4) {
    hash = rotl((hash ^ load<i32>(BLOCK + at)) * 0x01000193, 13);
  }
  return hash;
}

export function beginWriting(): void {
  memory.fill(BLOCK, 0, BLOCK_BYTES);
  reading = false;
  bitPosition = FIELDS_AT * 8;
}

export function endWriting(): void {
  store<i32>(BLOCK, TAG);
  store<i32>(BLOCK + CHECKSUM_AT, checksum());
}

/** False for a blank, damaged or foreign block. */
export function beginReading(): bool {
  reading = true;
  allInRange = true;
  bitPosition = FIELDS_AT * 8;
  return load<i32>(BLOCK) == TAG && load<i32>(BLOCK + CHECKSUM_AT) == checksum();
}

export function everyFieldWasInRange(): bool {
  return allInRange;
}

/**
 * Writes `value` and gives it back, or gives the value read. The field takes as many bits as its
 * range needs, 25 at most. A value read that is out of range is noted, and gives `lowest`.
 */
export function field(value: i32, lowest: i32, highest: i32): i32 {
  const span = highest - lowest;
  const mask = -1 >>> clz(span);
  const address = BLOCK + (bitPosition >> 3);
  const shift = bitPosition & 7;
  bitPosition += 32 - clz(span);
  if (!reading) {
    store<i32>(address, load<i32>(address) | (min<u32>(value - lowest, span) << shift));
    return value;
  }
  const stored = (load<i32>(address) >>> shift) & mask;
  if (stored <= span) return lowest + stored;
  allInRange = false;
  return lowest;
}

export function upTo(value: i32, highest: i32): i32 {
  return field(value, 0, highest);
}

export function flag(value: bool): bool {
  return upTo(<i32>value, 1) != 0;
}

export function word(value: i32): i32 {
  const low = upTo(value & 0xffff, 0xffff);
  return low | (upTo(value >>> 16, 0xffff) << 16);
}
