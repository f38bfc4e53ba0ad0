// AssemblyScript has no `toFixed`. This one works on exact decimal digits, so it rounds as JavaScript's
// does, and needs none of the chip's routines for floats.

/** So many bits of shift leave room for a decimal digit in a word. */
const SHIFT_AT_ONCE = 27;
const MAX_DECIMALS = 100;

/** Multiplies the digits before `end` by a power of two, and adds `carry`. */
function shiftDigitsLeft(digits: StaticArray<u8>, end: i32, bits: i32, carry: u32): void {
  for (let at = end - 1; at >= 0; at--) {
    carry += u32(unchecked(digits[at])) << bits;
    unchecked((digits[at] = u8(carry % 10)));
    carry /= 10;
  }
}

function shiftDigitsRight(digits: StaticArray<u8>, bits: i32): void {
  let rest = 0;
  for (let at = 0; at < digits.length; at++) {
    rest = 10 * rest + unchecked(digits[at]);
    unchecked((digits[at] = u8(rest >> bits)));
    rest &= (1 << bits) - 1;
  }
}

/** The number is (high * 2^27 + low) * 2^exponent. */
function fixedText(isNegative: bool, high: u32, low: u32, exponent: i32, decimals: i32): string {
  if (u32(decimals) > u32(MAX_DECIMALS)) abort("toFixed takes 0 to 100 decimals");
  // The significand has up to 16 digits. One more is for a carry, and the last is to round by.
  const point = 17 + max(exponent, 0) / 3;
  const digits = new StaticArray<u8>(point + decimals + 1);
  shiftDigitsLeft(digits, point, 0, high);
  shiftDigitsLeft(digits, point, SHIFT_AT_ONCE, low);
  for (; exponent > 0; exponent -= min(exponent, SHIFT_AT_ONCE)) {
    shiftDigitsLeft(digits, point, min(exponent, SHIFT_AT_ONCE), 0);
  }
  for (; exponent < 0; exponent += SHIFT_AT_ONCE) {
    shiftDigitsRight(digits, min(-exponent, SHIFT_AT_ONCE));
  }
  shiftDigitsLeft(digits, digits.length, 0, 5);

  let first = 0;
  while (first < point - 1 && unchecked(digits[first]) == 0) first++;
  const length = i32(isNegative) + point - first + (decimals ? 1 + decimals : 0);
  const text = __new(length << 1, idof<string>());
  store<u16>(text, /* - */ 0x2d);
  for (let at = first, to = text + 2 * i32(isNegative); at < point + decimals; at++, to += 2) {
    if (at == point) {
      store<u16>(to, /* . */ 0x2e);
      to += 2;
    }
    store<u16>(to, /* 0 */ 0x30 + unchecked(digits[at]));
  }
  return changetype<string>(text);
}

function nameOfNonNumber(isNegative: bool, fraction: u32): string {
  return fraction ? "NaN" : isNegative ? "-Infinity" : "Infinity";
}

/* eslint-disable @typescript-eslint/no-unused-vars -- These join the standard classes. */
class F64 {
  toFixed(this: f64, decimals: i32 = 0): string {
    const top = u32(reinterpret<u64>(this) >> 32);
    const bottom = u32(reinterpret<u64>(this));
    const exponent = i32((top << 1) >> 21);
    if (exponent == 0x7ff) return nameOfNonNumber(i32(top) < 0, (top << 12) | bottom);
    // Zero and the denormals, which lack a leading 1, are all too small to show.
    if (exponent == 0)
      return fixedText(i32(top) < 0 && ((top << 1) | bottom) != 0, 0, 0, 0, decimals);
    const high = (((top & 0xfffff) | 0x100000) << (32 - SHIFT_AT_ONCE)) | (bottom >> SHIFT_AT_ONCE);
    const low = bottom & ((1 << SHIFT_AT_ONCE) - 1);
    return fixedText(i32(top) < 0, high, low, exponent - 1023 - 52, decimals);
  }
}

class F32 {
  toFixed(this: f32, decimals: i32 = 0): string {
    const bits = reinterpret<u32>(this);
    const exponent = i32((bits << 1) >> 24);
    if (exponent == 0xff) return nameOfNonNumber(i32(bits) < 0, bits << 9);
    const significand = (bits & 0x7fffff) | (exponent ? 0x800000 : 0);
    return fixedText(bits > 0x80000000, 0, significand, max(exponent, 1) - 127 - 23, decimals);
  }
}
