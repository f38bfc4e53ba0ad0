// The layouts of the save pages, as firmware/journal.c reads them. See docs/internals/firmware.md.
import { BLOCK_BYTES, MAX_BLOCK_BYTES } from "../../assembly/console/contract.ts";
import { DEFAULT_BOARD } from "../../boards/index.ts";
import { wordCrc } from "../../compiler/link/word-crc.ts";

/** "RDC1" in flash. The digit is the record's format. */
export const RECORD_MAGIC = 0x31434452;
const MAGIC_2 = 0x32434452;
const [HEADER_BYTES_1, HEADER_BYTES_2, CRC_BYTES] = [8, 16, 4];

const { pageBytes, savePages } = DEFAULT_BOARD.memory;
export const ERASED = 0xff;
/** The newest records of all carts must fit one page. */
export const PAGE_BYTES = pageBytes;
export const SAVE_PAGES_BYTES = savePages * pageBytes;
export const RECORD_OVERHEAD_BYTES = HEADER_BYTES_2 + CRC_BYTES;

export interface Save {
  /** The cart's id. Records of format 1 belong to cart 0. */
  cart: number;
  block: Uint8Array;
}

/** A save as it was found, between two offsets. */
export interface SaveRecord extends Save {
  sequence: number;
  at: number;
  end: number;
}

const bytesOf = (...words: number[]): Buffer => Buffer.from(Uint32Array.from(words).buffer);

function withCrc(header: number[], block: Uint8Array): Buffer {
  const checked = Buffer.concat([bytesOf(...header), block]);
  return Buffer.concat([checked, bytesOf(wordCrc(checked))]);
}

/** A record of format 2. */
export function recordOf({ cart, block }: Save, sequence: number): Buffer {
  if (block.length > MAX_BLOCK_BYTES) {
    throw new RangeError(`A block has at most ${MAX_BLOCK_BYTES} bytes.`);
  }
  const words = Math.ceil((block.findLastIndex((byte) => byte !== 0) + 1) / 4);
  return withCrc([MAGIC_2, sequence, cart, words], Buffer.concat([block], 4 * words));
}

function pagesOf(records: Buffer[]): Uint8Array {
  const pages = new Uint8Array(SAVE_PAGES_BYTES).fill(ERASED);
  let offset = 0;
  for (const record of records) {
    if (offset < pageBytes && offset + record.length > pageBytes) offset = pageBytes;
    if (offset + record.length > pages.length) throw new RangeError("The save pages are full.");
    pages.set(record, offset);
    offset += record.length;
  }
  return pages;
}

/** The save pages with a record of format 2 for each of these saves, oldest first. */
export function savePagesOf(...saves: Save[]): Uint8Array {
  return pagesOf(saves.map((save, index) => recordOf(save, 2 * (index + 1))));
}

/**
 * The save pages after cart 0 saved these blocks in turn on blank flash. Blocks of format 1's size,
 * at most six, get its records, which every version of the firmware reads.
 */
export function savePagesWith(...blocks: Uint8Array[]): Uint8Array {
  return blocks.every((block) => block.length === BLOCK_BYTES)
    ? pagesOf(blocks.map((block, index) => withCrc([RECORD_MAGIC, index + 1], block)))
    : savePagesOf(...blocks.map((block) => ({ cart: 0, block })));
}

/** The whole records in these save pages, oldest first. Their blocks lack their last zeros. */
export function recordsIn(pages: Uint8Array): SaveRecord[] {
  const bytes = Buffer.from(pages);
  const records: SaveRecord[] = [];
  for (let at = 0; at + HEADER_BYTES_2 < bytes.length; at += 4) {
    const [magic, sequence, cart, words] = [0, 4, 8, 12].map((to) => bytes.readUInt32LE(at + to));
    if (magic !== RECORD_MAGIC && magic !== MAGIC_2) continue;
    const isOld = magic === RECORD_MAGIC;
    const start = at + (isOld ? HEADER_BYTES_1 : HEADER_BYTES_2);
    const end = start + (isOld ? BLOCK_BYTES : 4 * words);
    if (end + CRC_BYTES > bytes.length || wordCrc(bytes.subarray(at, end + CRC_BYTES))) continue;
    const block = Uint8Array.from(bytes.subarray(start, end));
    const header = isOld ? { sequence: 2 * sequence, cart: 0 } : { sequence, cart };
    records.push({ ...header, block, at, end: end + CRC_BYTES });
    at = end;
  }
  return records.sort((a, b) => a.sequence - b.sequence);
}

/** Each cart's newest record, oldest first. */
export function newestRecords(pages: Uint8Array): SaveRecord[] {
  const records = recordsIn(pages);
  return records.filter(
    (record) => record === records.findLast(({ cart }) => cart === record.cart),
  );
}

export function savesIn(pages: Uint8Array): Save[] {
  return recordsIn(pages).map(({ cart, block }) => ({ cart, block }));
}

/** The block that the firmware would give a cart, if any, with zeros up to at least `bytes`. */
export function newestBlock(
  pages: Uint8Array,
  cart = 0,
  bytes = BLOCK_BYTES,
): Uint8Array | undefined {
  const block = savesIn(pages).findLast((save) => save.cart === cart)?.block;
  return block && Uint8Array.from(Buffer.concat([block], Math.max(bytes, block.length)));
}
