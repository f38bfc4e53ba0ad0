/**
 * The operations that chains are joined from. None needs the dictionary, and there is one for nearly
 * every way in which integer code can take its operands, so no profile chooses them.
 */
import { type Operation, parseLink } from "../pack/operation.ts";

/** Every line that takes one word from each list. */
function combinations(...lists: string[]): string[] {
  return lists.reduce<string[]>(
    (lines, list) =>
      lines.flatMap((line) => list.split(/\s+/).map((word) => `${line} ${word}`.trim())),
    [""],
  );
}

const followedBy = (rest: string, lines: string[]): string[] =>
  lines.map((line) => `${line}, ${rest}`);

const VARIABLE = "r f";
const VALUE = "r f u32";
const COMPARISONS = `i32_Equal i32_NotEqual i32_LessThan u32_LessThan i32_LessThanOrEqual
  u32_LessThanOrEqual`;
const ARITHMETIC = `i32_Add i32_Subtract i32_Multiply i32_Divide u32_Divide i32_Remainder u32_Remainder
  u32_And u32_Or u32_Xor u32_ShiftLeft i32_ShiftRight u32_ShiftRight u32_Rotl u32_Rotr`;
const LOADS = "i32_Load_i8 i32_Load_u8 i32_Load_i16 i32_Load_u16 i32_Load_i32";
const STORES = "i32_Store_u8 i32_Store_i16 i32_Store_i32";
const OFFSET = "is0 u8 u32";
/** Those of an array's data and length, and of an object's first fields. */
const FIELD = "is4 is8 is12";
/** From an index to bytes. */
const SCALE = "is1 is2 is3";

const binary = (names: string): string[] => [
  ...combinations(names, "r f u8 u32", VARIABLE),
  ...combinations(names, VARIABLE, "u32"),
];

const LINES = [
  "Return",
  "Branch far",
  ...combinations("If BranchIf", VARIABLE, "far"),
  "SetSlot_i32 f",
  ...combinations("CopySlot_32", "f", "f is0 u8 u32"),
  ...combinations("SetRegister_i32", "f is0 u8 u32"),
  ...combinations("u32_Clz u32_Ctz i32_Extend8_s i32_Extend16_s", VARIABLE),
  ...binary(`${ARITHMETIC} ${COMPARISONS}`),
  ...combinations("i32_Add", "is1 isMinus1", VARIABLE),
  ...combinations("u32_ShiftLeft", SCALE, VARIABLE),
  ...combinations("Select_i32", VARIABLE, VALUE, VALUE),
  ...combinations(LOADS, VARIABLE, OFFSET),
  ...combinations("i32_Load_i32", VARIABLE, FIELD),
  ...combinations(STORES, VALUE, VALUE, OFFSET),
  ...combinations("i32_Store_i32", VARIABLE, VARIABLE, FIELD),

  ...followedBy("BranchIf r far, discard", binary(COMPARISONS)),
  ...followedBy("BranchIf r far, discard", combinations("i32_LessThan", "is0", VARIABLE)),
  ...followedBy("SetSlot_i32 same1", combinations("i32_Add", "is1 isMinus1 r f u8", "f")),
  ...followedBy("SetSlot_i32 same0", combinations("i32_Add", "f", VARIABLE)),
  // The address of an array's element, once its index has been checked.
  ...followedBy(
    "i32_Add same2 r",
    combinations(
      "i32_Load_i32",
      VARIABLE,
      "is4,",
      "SetSlot_i32",
      "f,",
      "u32_ShiftLeft",
      SCALE,
      "f",
    ),
  ),
];

export const LINKS: readonly Operation[] = [...new Set(LINES)].map(parseLink);
