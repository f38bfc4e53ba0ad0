// The layouts of the save pages, as firmware/journal.c reads them. See docs/firmware.md.
import { BLOCK_BYTES, MAX_BLOCK_BYTES } from "../../assembly/console/contract.ts";
import { DEFAULT_BOARD } from "../../boards/index.ts";
import { wordCrc } from "../../compiler/link/word-crc.ts";

/** "RDC1" in flash. The digit is the record's format. */
export const RECORD_MAGIC = 0x31434452;
const MAGIC_2 = 0x32434452;
const [HEADER_BYTES_1, HEADER_BYTES_2, CRC_BYTES] = [8, 16, 4];

const { pageBytes, savePages } = DEFAULT_BOARD.memory;
const ERASED = 0xff;

export interface Save {
  /** The cart's id. Records of format 1 belong to cart 0. */
  cart: number;
  block: Uint8Array;
}

const bytesOf = (...words: number[]): Buffer => Buffer.from(Uint32Array.from(words).buffer);

function recordOf(header: number[], block: Uint8Array): Buffer {
  const checked = Buffer.concat([bytesOf(...header), block]);
  return Buffer.concat([checked, bytesOf(wordCrc(checked))]);
}

function pagesOf(records: Buffer[]): Uint8Array {
  const pages = new Uint8Array(savePages * pageBytes).fill(ERASED);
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
  return pagesOf(
    saves.map(({ cart, block }, index) => {
      if (block.length > MAX_BLOCK_BYTES) {
        throw new RangeError(`A block has at most ${MAX_BLOCK_BYTES} bytes.`);
      }
      const words = Math.ceil((block.findLastIndex((byte) => byte !== 0) + 1) / 4);
      return recordOf([MAGIC_2, 2 * (index + 1), cart, words], Buffer.concat([block], 4 * words));
    }),
  );
}

/**
 * The save pages after cart 0 saved these blocks in turn on blank flash. Blocks of format 1's size,
 * at most six, get its records, which every version of the firmware reads.
 */
export function savePagesWith(...blocks: Uint8Array[]): Uint8Array {
  return blocks.every((block) => block.length === BLOCK_BYTES)
    ? pagesOf(blocks.map((block, index) => recordOf([RECORD_MAGIC, index + 1], block)))
    : savePagesOf(...blocks.map((block) => ({ cart: 0, block })));
}

/** The whole records in these save pages, oldest first. Their blocks lack their last zeros. */
export function savesIn(pages: Uint8Array): Save[] {
  const bytes = Buffer.from(pages);
  const saves: (Save & { sequence: number })[] = [];
  for (let at = 0; at + HEADER_BYTES_2 < bytes.length; at += 4) {
    const [magic, sequence, cart, words] = [0, 4, 8, 12].map((to) => bytes.readUInt32LE(at + to));
    if (magic !== RECORD_MAGIC && magic !== MAGIC_2) continue;
    const isOld = magic === RECORD_MAGIC;
    const start = at + (isOld ? HEADER_BYTES_1 : HEADER_BYTES_2);
    const end = start + (isOld ? BLOCK_BYTES : 4 * words);
    if (end + CRC_BYTES > bytes.length || wordCrc(bytes.subarray(at, end + CRC_BYTES))) continue;
    const block = Uint8Array.from(bytes.subarray(start, end));
    saves.push(isOld ? { sequence: 2 * sequence, cart: 0, block } : { sequence, cart, block });
    at = end;
  }
  return saves.sort((a, b) => a.sequence - b.sequence).map(({ cart, block }) => ({ cart, block }));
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
