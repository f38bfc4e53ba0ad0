// Finds room for blocks, and decides when to collect. Objects never move, so they are kept close
// together: each takes the lowest gap that fits, and garbage is collected before it has spread.
import { blockBytesFor } from "./blocks";
import { markReachable } from "./collector";
import { memoryBytes } from "./env";
import { bytesOfMarks, endOf, GRANULE_BYTES, wordOf } from "./marks";
import { markTaken, seek, Sought } from "./marks";
import { abortOutOfMemory, MESSAGE_BYTES } from "./out-of-memory";

/** Small blocks are cut from a run of at most this many bytes, with no search. */
export const RUN_BYTES: usize = 256;
/** A larger block that does not fit in the run does not end it, or small gaps would stay unused. */
const SMALL_BYTES: usize = 32;
/** The next collection comes when one in this many of the free bytes has been handed out. */
const FREE_SHARE: usize = 4;

export class Space {
  /** What is left of the run. */
  @lazy static next: usize = 0;
  @lazy static runEnd: usize = 0;
  /** Where the search for a larger block begins. */
  @lazy static rover: usize = 0;
  /** The bytes that may still be handed out before a collection. */
  @lazy static allowance: isize = 0;
  /** No block lies above this, so the stack of a recursion may come down to it. */
  @lazy static top: usize = 0;
  /** How much of the memory's end that stack takes. The host keeps it. */
  @lazy static stackBytes: usize = 0;
  /** Set it to collect at every allocation, which brings out a pointer that has no root. */
  @lazy static collectsAlways: bool = false;
}

function heapStart(): usize {
  const marks = max(bytesOfMarks(memoryBytes()), MESSAGE_BYTES);
  return (__heap_base + marks + GRANULE_BYTES - 1) & ~(GRANULE_BYTES - 1);
}

function heapEnd(): usize {
  return (memoryBytes() - Space.stackBytes) & ~(GRANULE_BYTES - 1);
}

export function heapBytes(): usize {
  return heapEnd() - heapStart();
}

/** Gives the bytes that are live. */
export function collect(): usize {
  const start = heapStart();
  const end = heapEnd();
  if (start > end) abort("out of memory");
  memory.fill(__heap_base, 0, start - __heap_base);
  markReachable();
  Space.next = Space.runEnd = Space.rover = Space.top = start;
  let live: usize = 0;
  for (let word = wordOf(start), last = wordOf(end); word <= last; word += 4) {
    const marks = load<u32>(word);
    if (!marks) continue;
    live += usize(popcnt(marks)) * GRANULE_BYTES;
    Space.top = min(endOf(word), end);
  }
  Space.allowance = Space.collectsAlways ? 0 : max((end - start - live) / FREE_SHARE, RUN_BYTES);
  return live;
}

/** Blocks begin as zeros, so that a collection never meets a pointer that was not yet set. */
function take(start: usize, bytes: usize): void {
  markTaken(start, bytes);
  memory.fill(start, 0, bytes);
  Space.allowance -= bytes;
  Space.top = max(Space.top, start + bytes);
}

/** 0 if there is no such gap. */
function takeFirstGap(bytes: usize): usize {
  const isSmall = bytes <= SMALL_BYTES && !Space.collectsAlways;
  const most = isSmall ? RUN_BYTES : bytes;
  const end = heapEnd();
  for (let gapEnd = isSmall ? Space.runEnd : Space.rover; gapEnd < end;) {
    const gap = seek(Sought.Free, gapEnd, end);
    gapEnd = seek(Sought.Taken, gap, min(gap + most, end));
    if (gapEnd - gap < bytes) continue;
    take(gap, gapEnd - gap);
    if (isSmall) {
      Space.next = gap + bytes;
      Space.runEnd = gapEnd;
    } else if (bytes <= RUN_BYTES) Space.rover = gapEnd;
    return gap;
  }
  return 0;
}

/** A block for an object that does not fit in the run. */
export function findBlock(size: usize): usize {
  const bytes = blockBytesFor(min(size, memoryBytes()));
  let block = <isize>bytes <= Space.allowance ? takeFirstGap(bytes) : 0;
  if (block) return block;
  const live = collect();
  block = takeFirstGap(bytes);
  if (!block) abortOutOfMemory(size, live, heapBytes());
  return block;
}

/** Takes the bytes from `start` on, if they are free. */
export function takeIfFree(start: usize, bytes: usize): bool {
  if (<isize>bytes > Space.allowance) collect();
  if (seek(Sought.Taken, start, heapEnd()) - start < bytes) return false;
  take(start, bytes);
  return true;
}
