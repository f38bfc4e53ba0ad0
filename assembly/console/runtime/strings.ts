// In place of the standard library's, which need i64 or kilobytes of tables.

function newString(length: i32): usize {
  return __new(length << 1, idof<string>());
}

export function __digitsOf(magnitude: u32, radix: u32, isNegative: bool): string {
  if (radix - 2 > 34) abort("bad radix");
  let length = 1 + <i32>isNegative;
  for (let rest = magnitude / radix; rest; rest /= radix) length++;
  const text = newString(length);
  store<u16>(text, /* - */ 0x2d);
  for (let rest = magnitude; length > <i32>isNegative; rest /= radix) {
    const digit = rest % radix;
    store<u16>(text + (--length << 1), digit + (digit < 10 ? /* 0 */ 0x30 : /* a */ 0x61 - 10));
  }
  return changetype<string>(text);
}

/** Changes the case of the 26 letters from `first` on, which is `a` or `A`. */
export function __flipCase(text: string, first: i32): string {
  const flipped = newString(text.length);
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    store<u16>(flipped + (index << 1), <u32>(code - first) < 26 ? code ^ 0x20 : code);
  }
  return changetype<string>(flipped);
}
