// Wasm's instructions on i64, f32 and f64, and the values on which they are likely to go wrong.
import type { Random } from "../../sim/console/random.ts";

export type NumberType = "i64" | "f32" | "f64";
export const NUMBER_TYPES: NumberType[] = ["i64", "f32", "f64"];

const FLOAT = {
  unary: "abs neg ceil floor trunc nearest sqrt".split(" "),
  binary: "add sub mul div min max copysign".split(" "),
  comparisons: "eq ne lt gt le ge".split(" "),
};

export const INSTRUCTIONS = {
  i64: {
    unary: "clz ctz popcnt extend8_s extend16_s extend32_s".split(" "),
    binary: "add sub mul and or xor shl shr_s shr_u rotl rotr div_s div_u rem_s rem_u".split(" "),
    comparisons: "eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u".split(" "),
  },
  f32: FLOAT,
  f64: FLOAT,
};

const signed = (...stems: string[]) => stems.flatMap((stem) => [`${stem}_s`, `${stem}_u`]);
const TRUNCATIONS = signed("trunc_f32", "trunc_f64", "trunc_sat_f32", "trunc_sat_f64");
const CONVERSIONS: Record<string, string[]> = {
  i32: [...TRUNCATIONS, "wrap_i64", "reinterpret_f32"],
  i64: [...TRUNCATIONS, ...signed("extend_i32"), "reinterpret_f64"],
  f32: [...signed("convert_i32", "convert_i64"), "demote_f64", "reinterpret_i32"],
  f64: [...signed("convert_i32", "convert_i64"), "promote_f32", "reinterpret_i64"],
};

export function conversionsTo(type: string) {
  return CONVERSIONS[type].map((verb) => ({
    name: `${type}.${verb}`,
    from: /[if]\d\d/.exec(verb)![0] as NumberType | "i32",
  }));
}

/** Random bits, or runs of ones and zeros: those make the ties and the long carries. */
function pattern(width: number, random: Random) {
  const bit = () => 1n << BigInt(random.below(width + 1));
  const noise = () => (BigInt(random.next() >>> 0) << 32n) | BigInt(random.next() >>> 0);
  const ways = [
    () => 0n,
    () => BigInt(random.below(5) - 2),
    noise,
    noise,
    () => noise() & (bit() - 1n),
    () => noise() & -bit(),
    () => bit() + BigInt(random.below(3) - 1),
    () => bit() - bit(),
    () => (bit() | bit()) + BigInt(random.below(3) - 1),
  ];
  return BigInt.asUintN(width, random.pick(ways)());
}

/** Where a float stops having a fraction, or stops fitting a narrower type. */
const EDGE_EXPONENTS = [-1, 0, 23, 24, 30, 31, 32, 52, 53, 62, 63, 64, 127, -126, -127, -149, -150];

/** A value's bits. Zeros, denormals, infinities and NaNs are all common. */
export function bitsOf(type: NumberType | "i32", random: Random) {
  if (type === "i32") return pattern(32, random);
  if (type === "i64") return random.below(4) ? pattern(64, random) : BigInt(random.below(70));
  const [width, fractionBits, bias] = type === "f32" ? [32, 23, 127] : [64, 52, 1023];
  const exponent = random.pick([
    () => bias + random.below(8) - 3,
    () => bias + random.below(80) - 40,
    () => bias + random.pick(EDGE_EXPONENTS),
    () => random.pick([0, 0, 1, 2 * bias, 2 * bias + 1]),
    // Denormal results come of sums near zero, and of products of two such as these.
    () => random.pick([0, (bias >> 1) - 30]) + random.below(60),
    () => random.below(2 * bias),
  ])();
  const field = BigInt(Math.max(0, exponent)) << BigInt(fractionBits);
  const sign = BigInt(random.below(2)) << BigInt(width - 1);
  return sign | field | pattern(fractionBits, random);
}
