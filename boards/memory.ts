import type { MemoryMap } from "./board.ts";

/** The flash that an image may take: all but the save pages. */
export function codeBytesOf(memory: MemoryMap): number {
  return memory.flashBytes - memory.savePages * memory.pageBytes;
}
