// A block is a header of two words, and then what the cart points to. AssemblyScript reads an
// object's class from the first word, and its size from the second.
import { GRANULE_BYTES } from "./marks";

export const HEADER_BYTES: usize = 8;

// @inline
export function blockBytesFor(size: usize): usize {
  return (size + (HEADER_BYTES + GRANULE_BYTES - 1)) & ~(GRANULE_BYTES - 1);
}

// @inline
export function granulesFor(size: usize): usize {
  return (size + (HEADER_BYTES + GRANULE_BYTES - 1)) / GRANULE_BYTES;
}

// @inline
export function sizeOf(object: usize): usize {
  return load<u32>(object - 4);
}

/** A block that is no object has no class. It keeps the next block of its list there. */
// @inline
export function linkOf(object: usize): usize {
  return object - HEADER_BYTES;
}
