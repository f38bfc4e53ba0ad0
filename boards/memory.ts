import type { MemoryMap } from "./board.ts";

const saveBytesOf = (memory: MemoryMap): number => memory.savePages * memory.pageBytes;

/** The flash that an image may take: all but the save pages. */
export function imageBytesOf(memory: MemoryMap): number {
  return memory.flashBytes - saveBytesOf(memory);
}

/** Where the save pages begin, from the start of flash. */
export function savesOffsetOf(memory: MemoryMap): number {
  return memory.savesOffset ?? imageBytesOf(memory);
}

export function savesEndOf(memory: MemoryMap): number {
  return savesOffsetOf(memory) + saveBytesOf(memory);
}

/** True for a board with a larger chip than its smallest. */
export function hasFlashAfterSaves(memory: MemoryMap): boolean {
  return savesEndOf(memory) < memory.flashBytes;
}

/** Bytes to be written to flash. */
export interface Segment {
  address: number;
  bytes: Uint8Array;
}

/** An image's bytes before the save pages and, if it has any, those after them. */
export function segmentsOf(bin: Uint8Array, memory: MemoryMap): Segment[] {
  const after = savesEndOf(memory);
  return [
    { address: memory.flashStart, bytes: bin.subarray(0, savesOffsetOf(memory)) },
    { address: memory.flashStart + after, bytes: bin.subarray(after) },
  ].filter(({ bytes }) => bytes.length > 0);
}

/** False for an image that is too large, or that ends in the save pages. */
export function fitsAroundSaves(bin: Uint8Array, memory: MemoryMap): boolean {
  return (
    bin.length <= savesOffsetOf(memory) ||
    (bin.length > savesEndOf(memory) && bin.length <= memory.flashBytes)
  );
}
