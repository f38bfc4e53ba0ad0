// Reads and changes the save pages of a halted chip. It knows nothing of what they hold.
import type { MemoryMap } from "../boards/board.ts";
import { savesOffsetOf } from "../boards/memory.ts";
import { FlashFailure, hex } from "./failure.ts";
import type { HaltedChip } from "./halted-chip.ts";

/** Erases the page that begins `at` bytes into the save pages, or programs erased bytes there. */
export type PageChange = { at: number; bytes?: Uint8Array<ArrayBuffer> };

const ERASED = 0xff;

const startOf = (memory: MemoryMap): number => memory.flashStart + savesOffsetOf(memory);

export async function readSavePages({ link }: HaltedChip, memory: MemoryMap): Promise<Uint8Array> {
  const { savePages, pageBytes } = memory;
  const pages = new Uint8Array(savePages * pageBytes);
  for (let at = 0; at < pages.length; at += pageBytes) {
    pages.set(await link.readBlock(startOf(memory) + at, pageBytes), at);
  }
  return pages;
}

/** Each change is read back before the next begins, since the next may rely on it. */
export async function changeSavePages(
  { link, core, chip }: HaltedChip,
  memory: MemoryMap,
  changes: readonly PageChange[],
): Promise<void> {
  await chip.unlock();
  for (const { at, bytes } of changes) {
    const address = startOf(memory) + at;
    await (bytes ? chip.program(address, bytes) : chip.erase(address));
    const wanted = bytes ?? new Uint8Array(memory.pageBytes).fill(ERASED);
    const found = await link.readBlock(address, wanted.length);
    const offset = wanted.findIndex((byte, index) => byte !== found[index]);
    if (offset >= 0)
      throw new FlashFailure("mismatch", `The byte at ${hex(address + offset)} is wrong.`);
  }
  // This locks the flash, and takes the core off the loader's breakpoint.
  await core.resetAndHalt();
}
