// The heap behind `new`, strings and arrays: all memory after the static data, handed out from low
// to high and never collected. The compiler calls these functions by name.
import { memoryBytes } from "./env";

/** An object's class and size lie in the two words before it. A collector would need three more. */
const HEADER_BYTES: usize = 8;

class Heap {
  @lazy static top: usize = (__heap_base + 3) & ~3;
}

function sizeOf(object: usize): usize {
  return load<u32>(object - 4);
}

export function __alloc(size: usize): usize {
  const start = Heap.top;
  if (size > memoryBytes() - start) abort("out of memory");
  Heap.top = (start + size + 3) & ~3;
  return start;
}

/** The old size is not known, but whatever follows the old block is memory too. */
export function __realloc(old: usize, size: usize): usize {
  const block = __alloc(size);
  memory.copy(block, old, size);
  return block;
}

export function __new(size: usize, id: u32): usize {
  const object = __alloc(HEADER_BYTES) + HEADER_BYTES;
  __alloc(size);
  store<u32>(object - 8, id);
  store<u32>(object - 4, size);
  return object;
}

export function __renew(old: usize, size: usize): usize {
  const oldSize = sizeOf(old);
  const isNewest = old > __heap_base && ((old + oldSize + 3) & ~3) == Heap.top;
  if (isNewest) Heap.top = old - HEADER_BYTES;
  const object = __new(size, load<u32>(old - 8));
  memory.copy(object, old, min(size, oldSize));
  return object;
}

/* eslint-disable @typescript-eslint/no-unused-vars -- These are for a collector. */
export function __free(block: usize): void {}
export function __link(parent: usize, child: usize, expectMultiple: bool): void {}
export function __visit(object: usize, cookie: u32): void {}
export function __collect(): void {}
