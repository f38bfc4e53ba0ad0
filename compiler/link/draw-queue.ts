// Which carts get RAM for firmware/pieces/draw_queue.c, and how much.
import { readWasm } from "../wasm/reader.ts";

/** Of the imports that paint. */
export const PAINTING_MODULE = "hal";

const MAX_BYTES = 2048;
/** Its own variables take about 90. */
const MIN_BYTES = 192;
/** Of the free RAM, if a heap wants the rest. */
const SHARE = 1 / 6;

/**
 * Without a serial port nothing outside waits for a step, and late steps catch up. So such a cart
 * does without the queue's kilobyte of flash if it asks for the smallest image.
 */
export function wantsDrawQueue(wasm: Uint8Array, isForSize: boolean): boolean {
  const { functions, exports } = readWasm(wasm);
  const has = (name: string): boolean => exports.some((it) => it.name === name);
  const paints = functions.some(({ imported }) => imported?.startsWith(`${PAINTING_MODULE}.`));
  return paints && !has("drawSlice") && (!isForSize || has("transmit") || has("receive"));
}

export function drawQueueBytesOf(freeBytes: number, isShared: boolean): number {
  const bytes = Math.min(isShared ? freeBytes * SHARE : freeBytes, MAX_BYTES) & ~3;
  return bytes >= MIN_BYTES ? bytes : 0;
}
