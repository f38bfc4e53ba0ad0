// Writes an image to an STM32F103 through an ST-Link, given as a WebUSB device.
import type { MemoryMap } from "../boards/board.ts";
import { fitsAroundSaves, segmentsOf } from "../boards/memory.ts";
import { FlashFailure, hex } from "./failure.ts";
import { type HaltedChip, withHaltedChip } from "./halted-chip.ts";

export type Stage = "Comparing" | "Erasing" | "Writing" | "Verifying";

/** `done` is the share of the whole work, and only grows. */
export type OnProgress = (stage: Stage, done: number) => void;

export interface Written {
  /** That the image covers. */
  pages: number;
  /** That differed, and were written. */
  changedPages: number;
}

interface Page {
  address: number;
  /** Filled up as erased flash is. */
  bytes: Uint8Array<ArrayBuffer>;
}

/** Where each stage begins and ends on a progress bar. */
const SPANS: Readonly<Record<Stage, readonly [from: number, to: number]>> = {
  Comparing: [0, 0.15],
  Erasing: [0.15, 0.4],
  Writing: [0.4, 0.85],
  Verifying: [0.85, 1],
};
const ERASED = 0xff;

/**
 * Writes the pages that differ, reads all of the image back, and restarts the board. The save
 * pages and the option bytes are never touched. Throws a FlashFailure.
 */
export async function writeImage(
  device: USBDevice,
  memory: MemoryMap,
  image: Uint8Array,
  onProgress: OnProgress = () => undefined,
): Promise<Written> {
  const pages = pagesOf(image, memory);
  const changedPages = await withHaltedChip(device, memory, (halted) =>
    writePages(halted, pages, onProgress),
  );
  return { pages: pages.length, changedPages };
}

/** A sentence for the user. */
export function describeWritten({ pages, changedPages }: Written): string {
  if (changedPages === 0) return "The chip held this image already.";
  return `${changedPages} of its ${pages} pages had changed.`;
}

function pagesOf(image: Uint8Array, memory: MemoryMap): Page[] {
  const { pageBytes } = memory;
  if (!fitsAroundSaves(image, memory)) {
    throw new FlashFailure("no-room", `An image of ${image.length} bytes would erase the saves.`);
  }
  return segmentsOf(image, memory).flatMap((segment) =>
    Array.from({ length: Math.ceil(segment.bytes.length / pageBytes) }, (_, index) => {
      const bytes = new Uint8Array(pageBytes).fill(ERASED);
      bytes.set(segment.bytes.subarray(index * pageBytes, (index + 1) * pageBytes));
      return { address: segment.address + index * pageBytes, bytes };
    }),
  );
}

/** In whole words, of which there is at least one. */
function withoutErasedEnd(bytes: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  const last = Math.max(
    0,
    bytes.findLastIndex((byte) => byte !== ERASED),
  );
  return bytes.subarray(0, (last | 3) + 1);
}

async function writePages(
  { link, core, chip }: HaltedChip,
  pages: Page[],
  onProgress: OnProgress,
): Promise<number> {
  async function forEach(
    stage: Stage,
    some: Page[],
    work: (page: Page) => Promise<void>,
  ): Promise<void> {
    const [from, to] = SPANS[stage];
    for (const [index, page] of some.entries()) {
      await work(page);
      onProgress(stage, from + ((to - from) * (index + 1)) / some.length);
    }
  }

  async function firstDifference({ address, bytes }: Page): Promise<number> {
    const found = await link.readBlock(address, bytes.length);
    return bytes.findIndex((byte, index) => byte !== found[index]);
  }

  const changed: Page[] = [];
  await forEach("Comparing", pages, async (page) => {
    if ((await firstDifference(page)) >= 0) changed.push(page);
  });

  if (changed.length > 0) {
    // A board that starts after an interruption must not run a mix of two programs, which could do
    // anything to the saves. So all the old goes before any new comes, and the vector table is the
    // first to go and the last to come.
    await chip.unlock();
    await forEach("Erasing", changed, ({ address }) => chip.erase(address));
    await forEach("Writing", changed.toReversed(), (page) =>
      chip.program(page.address, withoutErasedEnd(page.bytes)),
    );
    // This locks the flash, and takes the core off the loader's breakpoint, where it would fault.
    await core.resetAndHalt();
  }

  await forEach("Verifying", pages, async (page) => {
    const offset = await firstDifference(page);
    if (offset < 0) return;
    throw new FlashFailure("mismatch", `The byte at ${hex(page.address + offset)} is wrong.`);
  });
  return changed.length;
}
