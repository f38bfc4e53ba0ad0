// The standard changes of case need kilobytes of tables, and the standard `repeat` needs i64, which takes flash.

/** Changes the case of the 26 letters from `first` on, which is `a` or `A`. */
function flipCase(text: string, first: i32): string {
  const flipped = __new(text.length << 1, idof<string>());
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    store<u16>(flipped + (index << 1), <u32>(code - first) < 26 ? code ^ 0x20 : code);
  }
  return changetype<string>(flipped);
}

export class String {
  toUpperCase(): string {
    return flipCase(changetype<string>(this), /* a */ 0x61);
  }

  toLowerCase(): string {
    return flipCase(changetype<string>(this), /* A */ 0x41);
  }

  repeat(count: i32 = 0): string {
    const text = changetype<string>(this);
    const bytes = text.length << 1;
    // No more would fit the chip, and the size below cannot overflow.
    if (count < 0 || (bytes && count > 0xffff)) abort(E_INVALIDLENGTH);
    if (bytes * count == bytes) return text;
    const repeated = __new(bytes * count, idof<string>());
    memory.repeat(repeated, changetype<usize>(text), bytes, count);
    return changetype<string>(repeated);
  }
}
