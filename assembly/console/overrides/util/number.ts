// The standard ones take more flash, and RAM for their tables.

function digitsOf<T extends number>(magnitude: T, radix: u32, isNegative: bool): string {
  if (radix - 2 > 34) abort("bad radix");
  let length = 1 + <i32>isNegative;
  for (let rest = magnitude / radix; rest; rest /= radix) length++;
  const text = __new(length << 1, idof<string>());
  store<u16>(text, /* - */ 0x2d);
  for (let rest = magnitude; length > <i32>isNegative; rest /= radix) {
    const digit = <u32>(rest % radix);
    store<u16>(text + (--length << 1), digit + (digit < 10 ? /* 0 */ 0x30 : /* a */ 0x61 - 10));
  }
  return changetype<string>(text);
}

export function utoa32(value: u32, radix: i32): string {
  return digitsOf<u32>(value, radix, false);
}

export function itoa32(value: i32, radix: i32): string {
  return digitsOf<u32>(abs(value), radix, value < 0);
}

export function utoa64(value: u64, radix: i32): string {
  return digitsOf<u64>(value, radix, false);
}

export function itoa64(value: i64, radix: i32): string {
  return digitsOf<u64>(abs(value), radix, value < 0);
}
