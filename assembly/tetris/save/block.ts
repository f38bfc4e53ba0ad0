// The block's header, and its sections of bit fields; docs/internals/save-format.md describes them.
import { BitStream, BLOCK_BYTES, MAX_BLOCK_BYTES } from "rdc-tetris/console";
import { REVISION, REVISION_AT } from "../contract";

/** "RDC". The format's number follows. */
const TAG = 0x43_44_52;
const TAG_BITS = 24;
const FORMAT = 2;
const CHECKSUM_AT = 4;
const CHECKED_FROM = 8;
const TAIL_CHECK_AT = 8;
const HEADER_BITS = (REVISION_AT + 1) * 8;

const ID_BITS = 4;
const LENGTH_BITS = 12;
const SECTION_HEADER_BITS = ID_BITS + LENGTH_BITS;

/** With a spare word, as a field is reached through two. */
export const BLOCK = memory.data(MAX_BLOCK_BYTES + 4, 4);

const stream = changetype<BitStream>(memory.data(offsetof<BitStream>(), 4));

/** Positions in the stream. */
@unmanaged
class Marks {
  /** Reading: the end of all that can be trusted. */
  soundEnd: i32;
  /** Writing: the section's first field. */
  start: i32;
}
const marks = changetype<Marks>(memory.data(offsetof<Marks>(), 4));

/** FNV-1a over words, with a rotation so that high bits reach the low ones. */
function checksum(from: usize, to: usize): i32 {
  let hash: i32 = 0x811c9dc5;
  for (let at = from; at < to; at += 4) hash = rotl((hash ^ load<i32>(at)) * 0x01000193, 13);
  return hash;
}

function headChecksum(): i32 {
  return checksum(BLOCK + CHECKED_FROM, BLOCK + BLOCK_BYTES);
}

/** A journal record of format 1 holds only BLOCK_BYTES, so what lies beyond has a check of its own. */
function tailCheck(): i32 {
  return checksum(BLOCK + BLOCK_BYTES, BLOCK + MAX_BLOCK_BYTES) & 0xffff;
}

/** Writes or reads a field. One that the section does not hold gives `value`. */
export function bits(value: i32, width: i32): i32 {
  return stream.bits(value, width);
}

export function isReading(): bool {
  return stream.isReading != 0;
}

export function beginWriting(): void {
  stream.beginWriting(BLOCK, MAX_BLOCK_BYTES);
  stream.position = HEADER_BITS;
}

export function endWriting(): void {
  store<i32>(BLOCK, TAG | (FORMAT << TAG_BITS));
  store<u8>(BLOCK + REVISION_AT, REVISION);
  store<u16>(BLOCK + TAIL_CHECK_AT, tailCheck());
  store<i32>(BLOCK + CHECKSUM_AT, headChecksum());
}

/** Gives the format, or 0 for a blank, damaged or foreign block. Format 1's fields come next. */
export function beginReading(): i32 {
  const hasTail = <i32>load<u16>(BLOCK + TAIL_CHECK_AT) == tailCheck();
  stream.beginReading(BLOCK, hasTail ? MAX_BLOCK_BYTES : BLOCK_BYTES);
  stream.position = CHECKED_FROM * 8;
  marks.soundEnd = stream.end;
  const format = rotl(load<i32>(BLOCK) ^ TAG, 32 - TAG_BITS);
  return <u32>format <= <u32>FORMAT && load<i32>(BLOCK + CHECKSUM_AT) == headChecksum()
    ? format
    : 0;
}

/** In reading, a section that is missing is as one with no fields. */
export function beginSection(id: i32): void {
  if (stream.isReading) {
    findSection(id);
  } else {
    bits(id, SECTION_HEADER_BITS);
    marks.start = stream.position;
  }
}

function findSection(id: i32): void {
  stream.position = HEADER_BITS;
  stream.end = marks.soundEnd;
  let header: i32;
  while ((header = bits(0, SECTION_HEADER_BITS))) {
    const end = stream.position + (header >> ID_BITS);
    if ((header & ((1 << ID_BITS) - 1)) == id) {
      stream.end = min(end, stream.end);
      return;
    }
    stream.position = end;
  }
  stream.end = 0;
}

export function endSection(): void {
  if (stream.isReading) return;
  const end = stream.position;
  stream.position = marks.start - LENGTH_BITS;
  bits(end - marks.start, LENGTH_BITS);
  stream.position = end;
}
