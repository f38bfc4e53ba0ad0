// Marks all that the cart can still reach. docs/internals/heap.md explains the whole.
import { blockBytesFor, granulesFor, HEADER_BYTES, linkOf, sizeOf } from "./blocks";
import { bitsOf, GRANULE_BYTES, MARKED_AT_ONCE, markTaken, placeInWord, wordOf } from "./marks";

/** What keeps objects alive, besides the globals and the words that compiler/asc/roots/ fills. */
export class Roots {
  /** A list of the root words that recursive calls have set aside. The compiler keeps it. */
  @lazy static saved: usize = 0;
  /** A list of the blocks from `heap.alloc`, which live until they are freed. */
  @lazy static unmanaged: usize = 0;
  /** The object that is being copied to a larger one. */
  @lazy static growing: usize = 0;
}

/**
 * The blocks whose members are still to be marked. Each keeps the next in the upper half of its
 * class, so that marking needs no stack.
 */
class Pending {
  @lazy static first: usize = 0;
  /** The compiler sets the bit of each class whose objects hold others. Every 32nd shares one. */
  @lazy static classes: u32 = 0;
}
const NEXT_PENDING: usize = 2;

// eslint-disable-next-line @typescript-eslint/no-unused-vars -- The compiler passes a cookie.
export function __visit(object: usize, cookie: u32): void {
  if (!object) return;
  const block = object - HEADER_BYTES;
  const word = wordOf(block);
  const first = 1 << placeInWord(block);
  const marks = load<u32>(word);
  if (marks & first) return;
  const granules = granulesFor(load<u32>(block, 4));
  if (granules <= MARKED_AT_ONCE) store<u32>(word, marks | bitsOf(first, granules));
  else markTaken(block, granules * GRANULE_BYTES);
  if (!((Pending.classes >> load<u32>(block)) & 1)) return;
  store<u16>(block, Pending.first, NEXT_PENDING);
  Pending.first = block;
}

function visitWords(start: usize, end: usize): void {
  for (let word = start; word < end; word += 4) __visit(load<usize>(word), 0);
}

function markList(first: usize, holdsRoots: bool): void {
  for (let object = first; object; object = load<usize>(linkOf(object))) {
    markTaken(object - HEADER_BYTES, blockBytesFor(sizeOf(object)));
    if (holdsRoots) visitWords(object, object + sizeOf(object));
  }
}

/** The marks must be clear. Static objects are marked too, since they may point into the heap. */
export function markReachable(): void {
  __visit_globals(0);
  __visit(Roots.growing, 0);
  visitWords(__data_end, __heap_base);
  // These tests fold away, and markList with them, in a cart that never has such a list.
  if (Roots.saved) markList(Roots.saved, true);
  if (Roots.unmanaged) markList(Roots.unmanaged, false);

  for (let block = Pending.first; block; block = Pending.first) {
    Pending.first = load<u16>(block, NEXT_PENDING);
    store<u16>(block, 0, NEXT_PENDING);
    __visit_members(block + HEADER_BYTES, 0);
  }
}
