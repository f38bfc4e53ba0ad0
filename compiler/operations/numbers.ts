/** The operations on f32, f64 and i64. A value of 64 bits is two operands, the low half first. */

const FLOAT_ARITHMETIC = "Add Subtract Multiply Divide";
const FLOAT_BINARY = `${FLOAT_ARITHMETIC} Min Max Equal NotEqual LessThan LessThanOrEqual`;
const FLOAT_UNARY = "Ceil Floor Trunc Nearest Sqrt";
const INTEGERS = ["i32", "u32", "i64", "u64"];

/** Only three operands can be staged, so the first of four may also be spelled out. */
const TWO_WIDE = ["any any any any", "f any any any", "u32 any any any"];
/** A result that goes straight on, and a constant that is used once, for the commonest. */
const CHAINED = ["any any r high", "r high any any", "u32 u32 r high", "u32 u32 any any"];

function each(type: string, verbs: string, forms: string[]): string[] {
  return verbs.split(" ").flatMap((verb) => forms.map((form) => `${type}_${verb} ${form}`));
}

function conversion(to: string, verb: string, from: string): string {
  return `${to}_${verb}_${from} ${from.endsWith("64") ? "any any" : "any"}`;
}

export const NUMBERS: readonly string[] = [
  ...each("f32", FLOAT_BINARY, ["any any"]),
  ...each("f32", FLOAT_UNARY, ["any"]),
  ...each("f64", FLOAT_BINARY, TWO_WIDE),
  ...each("f64", FLOAT_ARITHMETIC, CHAINED),
  ...each("f64", FLOAT_UNARY, ["any any"]),
  ...each("i64", "Add Subtract Multiply Equal NotEqual", TWO_WIDE),
  ...["i64", "u64"].flatMap((type) =>
    each(type, "Divide Remainder LessThan LessThanOrEqual", TWO_WIDE),
  ),
  ...each("i64", "ShiftRight", ["any any any"]),
  ...each("u64", "ShiftLeft ShiftRight Rotl Rotr", ["any any any"]),
  ...each("u64", "Clz Ctz Popcnt", ["any any"]),
  conversion("f32", "Demote", "f64"),
  conversion("f64", "Promote", "f32"),
  ...["f32", "f64"].flatMap((float) =>
    INTEGERS.flatMap((integer) => [
      conversion(float, "Convert", integer),
      conversion(integer, "Trunc", float),
      conversion(integer, "TruncSat", float),
    ]),
  ),
  "SetSlot_i32 s, CopySlot_32 s high, hot",
];
