// Numbers as text, in buffers that are used again and again, so that a loop never runs out of them.

const LONGEST_NUMBER = 16;
/** A string's class and size, and then its characters. */
const BUFFER_BYTES = 8 + 2 * LONGEST_NUMBER;
/** A holder points to its buffer. Until it has traded that, it has the one behind the pointer. */
const HOLDER_BYTES = 4 + BUFFER_BYTES;
const SPARE_HOLDERS = 8;

class Spares {
  @lazy static readonly holders: usize = memory.data(SPARE_HOLDERS * HOLDER_BYTES, 4);
  @lazy static oldest: i32 = 0;
}

/**
 * A number's digits, with spaces in front up to `width`. Unlike `toString` or a template it takes
 * nothing from the heap. A result lasts until the same place in the code calls `digits` again, and
 * for seven more calls after that. To keep many numbers as text for good, use `toString`.
 */
// @inline, so that each place that calls it has a holder of its own.
export function digits(value: i32, width: i32 = 0): string {
  return spell(value, width, memory.data(HOLDER_BYTES, 4));
}

function bufferOf(holder: usize): usize {
  return load<usize>(holder) || holder + 4;
}

/** Trades the holder's buffer for the one that has been spare for longest, and gives that. */
function freshBufferFor(holder: usize): usize {
  const spare = Spares.holders + Spares.oldest * HOLDER_BYTES;
  Spares.oldest = (Spares.oldest + 1) & (SPARE_HOLDERS - 1);
  const buffer = bufferOf(spare);
  store<usize>(spare, bufferOf(holder));
  store<usize>(holder, buffer);
  return buffer;
}

function spell(value: i32, width: i32, holder: usize): string {
  // It grows to the left, and then gets a string's header.
  const end = freshBufferFor(holder) + BUFFER_BYTES;
  let start = end;
  let rest = <u32>abs(value);
  do store<u16>((start -= 2), /* 0 */ 0x30 + (rest % 10));
  while ((rest /= 10));
  if (value < 0) store<u16>((start -= 2), /* - */ 0x2d);
  while (<i32>(end - start) < 2 * min(width, LONGEST_NUMBER)) store<u16>((start -= 2), 0x20);
  store<u32>(start - 8, idof<string>());
  store<u32>(start - 4, end - start);
  return changetype<string>(start);
}
