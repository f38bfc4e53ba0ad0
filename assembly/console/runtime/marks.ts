// One bit for each granule of memory, which is set while that granule is taken. The free space is
// wherever the bits are clear, so a dead object costs nothing: it is never swept or even read.

/** Every block begins on a multiple of this, and takes a multiple of it. */
export const GRANULE_BYTES: usize = 8;
/** A byte of marks stands for 64 bytes of memory. */
const COVER_SHIFT: usize = 6;
const WORD_COVERS: usize = 4 << COVER_SHIFT;
/** The granules that one store can mark, wherever in its first byte they begin. */
export const MARKED_AT_ONCE: usize = 24;

/** The marks lie first in the heap. They are read as words, so they have one to spare. */
export function bytesOfMarks(memoryEnd: usize): usize {
  return (memoryEnd >> COVER_SHIFT) + 5;
}

// @inline
export function wordOf(address: usize): usize {
  return __heap_base + (address >> COVER_SHIFT);
}

// @inline
export function placeInWord(address: usize): u32 {
  return u32(address >> 3) & 7;
}

/** The bits of a block, from the bit of its first granule. */
// @inline
export function bitsOf(first: u32, granules: usize): u32 {
  return (first << u32(granules)) - first;
}

export function markTaken(start: usize, bytes: usize): void {
  const first = 1 << placeInWord(start);
  for (let word = wordOf(start), left = bytes / GRANULE_BYTES; left; word += MARKED_AT_ONCE / 8) {
    const part = min(left, MARKED_AT_ONCE);
    store<u32>(word, load<u32>(word) | bitsOf(first, part));
    left -= part;
  }
}

/** Its value turns the marks that are sought into ones. */
export enum Sought {
  Taken = 0,
  Free = -1,
}

/** The first such address from `from` on, or else `end`. */
export function seek(sought: Sought, from: usize, end: usize): usize {
  for (; from < end; from = ((from >> COVER_SHIFT) << COVER_SHIFT) + WORD_COVERS) {
    const bits = (load<u32>(wordOf(from)) ^ (<u32>sought)) >> placeInWord(from);
    if (bits) return min(from + usize(ctz(bits)) * GRANULE_BYTES, end);
  }
  return end;
}

/** The first address that a word of marks does not stand for. */
// @inline
export function endOf(word: usize): usize {
  return ((word - __heap_base) << COVER_SHIFT) + WORD_COVERS;
}
