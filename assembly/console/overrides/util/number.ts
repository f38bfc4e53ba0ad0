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

/** A power of ten as it is worked out: eight digits of 16 bits, with the highest last and not zero. */
const POWER_BYTES = 16;
const TEN_THOUSAND: u32 = 10_000;

/** Gives by how many bits the digits have moved down. */
function multiplyPower(power: usize): i32 {
  let carry: u32 = 0;
  for (let at = power; at < power + POWER_BYTES; at += 2) {
    carry += TEN_THOUSAND * load<u16>(at);
    store<u16>(at, carry);
    carry >>= 16;
  }
  if (!carry) return 0;
  memory.copy(power, power + 2, POWER_BYTES - 2);
  store<u16>(power + POWER_BYTES - 2, carry);
  return 16;
}

function dividePower(power: usize): i32 {
  let rest: u32 = 0;
  for (let at = power + POWER_BYTES - 2; at >= power; at -= 2) {
    rest = (rest << 16) | load<u16>(at);
    store<u16>(at, rest / TEN_THOUSAND);
    rest %= TEN_THOUSAND;
  }
  if (load<u16>(power + POWER_BYTES - 2)) return 0;
  memory.copy(power + 2, power, POWER_BYTES - 2);
  store<u16>(power, (rest << 16) / TEN_THOUSAND);
  return -16;
}

/**
 * A float is printed with the help of a power of ten that brings its exponent near -60. The standard
 * library looks that up in 870 bytes of tables. This gives the same 64 bits and exponents.
 */
export function getCachedPower(binaryExponent: i32): void {
  const bits = -61 - binaryExponent;
  // 78913 / 2^18 is log10(2).
  const decimals = ((bits * 78913) >> 18) + i32(bits != 0);
  const exponent = ((decimals + 3) & ~7) + 4;
  _K = -exponent;

  const power = memory.data(POWER_BYTES, 4);
  memory.fill(power, 0, POWER_BYTES);
  store<u16>(power + POWER_BYTES - 2, 1);
  _exp_pow = -48;
  for (let left = abs(exponent); left > 0; left -= 4) {
    _exp_pow += exponent > 0 ? multiplyPower(power) : dividePower(power);
  }
  const high = load<u64>(power, 8);
  const zeros = clz(high);
  const next = (load<u64>(power) >> (63 - zeros)) + 1;
  _frc_pow = (high << zeros) + (next >> 1);
  _exp_pow -= i32(zeros);
}
