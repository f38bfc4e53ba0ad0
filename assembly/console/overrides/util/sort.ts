// The standard one merges long arrays, which needs i64 and a buffer that is never given back.

export function SORT<T>(first: usize, length: i32, compare: (a: T, b: T) => i32): void {
  if (length > 1) insertionSort<T>(first, 0, length - 1, 0, compare);
}
