/** Where recursive functions save their frames. firmware/wasm3/executor/stack.h does the saving. */
import type { Frames } from "../passes/frames.ts";
import { WORD_BYTES, type Program } from "../wasm3/program.ts";
import { littleEndian } from "./encodings.ts";

/** For a host that does not say how much RAM it has. */
const DEFAULT_STACK_BYTES = 1024;
/** stack.h's StackPlace. */
const PLACE_BYTES = 8;

export interface Stack {
  /** Its size in the executor's RAM. Nothing if it shares the heap's free space. */
  stackBytes?: number;
  /** What lies before the return addresses. */
  contents: Uint8Array;
}

/** `workBytes` is what the executor takes without it, and `mostWorkBytes` what it can address. */
export function stackFor(
  { heap, memory }: Program,
  { recursionCosts, firstGlobal }: Frames,
  workBytes: number,
  mostWorkBytes: number,
  ramBytes?: number,
): Stack {
  if (recursionCosts.size === 0) return { stackBytes: 0, contents: new Uint8Array() };
  if (heap) {
    const words = [heap.top, heap.stackBytes].flatMap((at) => littleEndian(firstGlobal + at, 2));
    return { contents: Uint8Array.from([...littleEndian(0, WORD_BYTES), ...words]) };
  }
  const free = Math.min((ramBytes ?? 0) - memory.length, mostWorkBytes) - workBytes - PLACE_BYTES;
  const stackBytes = ramBytes ? Math.max(free & -WORD_BYTES, WORD_BYTES) : DEFAULT_STACK_BYTES;
  const contents = new Uint8Array(stackBytes + PLACE_BYTES);
  contents.set(littleEndian(stackBytes, WORD_BYTES), stackBytes);
  return { stackBytes, contents };
}
