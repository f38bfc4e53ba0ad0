// The standard one needs i64, and a second copy of the array. This is a stable merge sort too.

const SORT_BUFFER_BYTES = 512;

/** Merges two sorted runs that lie side by side. The left one must fit in the buffer. */
function mergeThrough<T>(
  buffer: usize,
  left: usize,
  right: usize,
  end: usize,
  compare: (a: T, b: T) => i32,
): void {
  const bufferEnd = buffer + right - left;
  memory.copy(buffer, left, right - left);
  for (; buffer < bufferEnd && right < end; left += sizeof<T>()) {
    if (compare(load<T>(right), load<T>(buffer)) < 0) {
      store<T>(left, load<T>(right));
      right += sizeof<T>();
    } else {
      store<T>(left, load<T>(buffer));
      buffer += sizeof<T>();
    }
  }
  memory.copy(left, buffer, bufferEnd - buffer);
}

export function SORT<T>(first: usize, length: i32, compare: (a: T, b: T) => i32): void {
  if (length < 2) return;
  // An array, so that the collector finds what is in it while `compare` runs.
  const buffer = new StaticArray<T>(min(length >> 1, SORT_BUFFER_BYTES / sizeof<T>()));
  const room: usize = buffer.length * sizeof<T>();
  const last = first + length * sizeof<T>();
  for (let width = sizeof<T>(); first + width < last; width <<= 1) {
    for (let left = first; left + width < last; left += width << 1) {
      const end = min(left + (width << 1), last);
      // A long left run joins the right one a piece at a time, from its end.
      for (let right = left + width; right > left;) {
        const piece = right - min(right - left, room);
        mergeThrough<T>(changetype<usize>(buffer), piece, right, end, compare);
        right = piece;
      }
    }
  }
}
