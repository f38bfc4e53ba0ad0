import { NUMBERS } from "./numbers.ts";

const BINARY = `i32_Equal i32_NotEqual i32_LessThan u32_LessThan i32_LessThanOrEqual
  u32_LessThanOrEqual i32_Add i32_Subtract i32_Multiply i32_Divide u32_Divide i32_Remainder
  u32_Remainder u32_And u32_Or u32_Xor u32_ShiftLeft i32_ShiftRight u32_ShiftRight u32_Rotl u32_Rotr
  i32_Load_i8 i32_Load_u8 i32_Load_i16 i32_Load_u16 i32_Load_i32`;
const UNARY = "u32_Clz u32_Ctz u32_Popcnt i32_Extend8_s i32_Extend16_s SetRegister_i32";
const TERNARY = "i32_Store_u8 i32_Store_i16 i32_Store_i32 Select_i32 MemCopy MemFill";

function taking(names: string, operands: string): string[] {
  return names.split(/\s+/).map((name) => `${name} ${operands}`);
}

/** The operations with which any code can be packed. "Greater" is "less" with the sides swapped. */
export const GENERAL: readonly string[] = [
  "Exit",
  "Call function arguments",
  "Return",
  "Import u8 s",
  "Save s u8",
  "Restore s u8",
  "Unreachable",
  "NoFunction",
  ...["u8", "i16", "u32", "f"].map((encoding) => `Stage ${encoding}`),
  "Branch far",
  ...taking("If BranchIf", "any far"),
  "BranchTable any table",
  "SetSlot_i32 f",
  "CopySlot_32 f any",
  ...taking(UNARY, "any"),
  ...taking(BINARY, "any any"),
  ...taking(TERNARY, "any any any"),
  ...NUMBERS,
];
