// Views of static memory that index like arrays, with no header, length or allocation.
// Wrap `memory.data` in them with `changetype`.

@unmanaged
export class Bytes {
  [key: i32]: i32;

  @inline
  @operator("[]")
  get(index: i32): i32 {
    return load<u8>(changetype<usize>(this) + index);
  }

  @inline
  @operator("[]=")
  set(index: i32, value: i32): void {
    store<u8>(changetype<usize>(this) + index, value);
  }

  /** Four bytes at once, for quick comparisons. */
  @inline
  wordAt(index: i32): i32 {
    return load<i32>(changetype<usize>(this) + index);
  }

  @inline
  fill(start: i32, count: i32, value: i32): void {
    memory.fill(changetype<usize>(this) + start, <u8>value, count);
  }

  @inline
  copy(start: i32, source: Bytes, sourceStart: i32, count: i32): void {
    memory.copy(changetype<usize>(this) + start, changetype<usize>(source) + sourceStart, count);
  }
}

@unmanaged
export class Shorts {
  [key: i32]: i32;

  @inline
  @operator("[]")
  get(index: i32): i32 {
    return load<i16>(changetype<usize>(this) + (index << 1));
  }

  @inline
  @operator("[]=")
  set(index: i32, value: i32): void {
    store<i16>(changetype<usize>(this) + (index << 1), value);
  }
}

@unmanaged
export class Words {
  [key: i32]: i32;

  @inline
  @operator("[]")
  get(index: i32): i32 {
    return load<i32>(changetype<usize>(this) + (index << 2));
  }

  @inline
  @operator("[]=")
  set(index: i32, value: i32): void {
    store<i32>(changetype<usize>(this) + (index << 2), value);
  }

  @inline
  clear(start: i32, count: i32): void {
    memory.fill(changetype<usize>(this) + (start << 2), 0, count << 2);
  }
}

/** Zeroes every field of an unmanaged object. */
export function clearFields<T>(object: T): void {
  memory.fill(changetype<usize>(object), 0, offsetof<T>());
}
