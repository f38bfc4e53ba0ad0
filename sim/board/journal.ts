// The layout of the save pages, as firmware/journal.c writes it. See docs/firmware.md.
import { BLOCK_BYTES } from "../../assembly/console/contract.ts";
import { DEFAULT_BOARD } from "../../boards/index.ts";

/** "RDC1" in flash. The digit is the record's format. */
export const RECORD_MAGIC = 0x31434452;

const SEQUENCE_OFFSET = 4;
const BLOCK_OFFSET = 8;
const CRC_OFFSET = BLOCK_OFFSET + BLOCK_BYTES;
export const RECORD_BYTES: number = CRC_OFFSET + 4;

const { pageBytes, savePages } = DEFAULT_BOARD.memory;
const RECORDS_PER_PAGE = Math.floor(pageBytes / RECORD_BYTES);
const ERASED = 0xff;

/** What the chip's CRC unit gives: CRC-32/MPEG-2, fed one little-endian word at a time. */
function crcOf(record: Buffer): number {
  let crc = ~0;
  for (let offset = 0; offset < CRC_OFFSET; offset += 4) {
    crc ^= record.readInt32LE(offset);
    for (let bit = 0; bit < 32; bit++) crc = (crc << 1) ^ (crc < 0 ? 0x04c11db7 : 0);
  }
  return crc >>> 0;
}

function recordIn(pages: Uint8Array, slot: number): Buffer {
  const page = Math.floor(slot / RECORDS_PER_PAGE);
  const offset = page * pageBytes + (slot % RECORDS_PER_PAGE) * RECORD_BYTES;
  return Buffer.from(pages.buffer, pages.byteOffset + offset, RECORD_BYTES);
}

/** The save pages after these cart blocks, at most six, were saved in turn on blank flash. */
export function savePagesWith(...blocks: Uint8Array[]): Uint8Array {
  const pages = new Uint8Array(savePages * pageBytes).fill(ERASED);
  blocks.forEach((block, slot) => {
    if (block.length !== BLOCK_BYTES) throw new RangeError(`A block has ${BLOCK_BYTES} bytes.`);
    const record = recordIn(pages, slot);
    record.writeUInt32LE(RECORD_MAGIC);
    record.writeUInt32LE(slot + 1, SEQUENCE_OFFSET);
    record.set(block, BLOCK_OFFSET);
    record.writeUInt32LE(crcOf(record), CRC_OFFSET);
  });
  return pages;
}

/** The cart block that the firmware would load from these save pages, if any. */
export function newestBlock(pages: Uint8Array): Uint8Array | undefined {
  const newest = Array.from({ length: savePages * RECORDS_PER_PAGE }, (_, slot) =>
    recordIn(pages, slot),
  )
    .filter((record) => record.readUInt32LE() === RECORD_MAGIC)
    .filter((record) => record.readUInt32LE(CRC_OFFSET) === crcOf(record))
    .sort((a, b) => a.readUInt32LE(SEQUENCE_OFFSET) - b.readUInt32LE(SEQUENCE_OFFSET))
    .at(-1);
  return newest && Uint8Array.from(newest.subarray(BLOCK_OFFSET, CRC_OFFSET));
}
