/** One operation on i64, f32 or f64 as steps. What only moves or masks bits needs no operation of its own. */
import { HIGH_HALF, REGISTER, constant, givesHighHalf, isConstant, move, slot } from "./program.ts";
import type { Constant, Operand, Step } from "./program.ts";

/** One word, or two with the low half first. */
export type Value = Operand[];

/** Beyond any slot of wasm3's. */
const FIRST_TEMPORARY = 10_010;
const [ZERO, SIGN, MAGNITUDE] = [0, 0x80000000, 0x7fffffff].map(constant);
/** The constant that leaves the other side as it is. */
const IDENTITY: Record<string, number> = { And: -1, Or: 0, Xor: 0 };

/** An offset too large to add to is out of bounds as it is. */
function highOffset(offset: Operand): Operand {
  return constant(Math.min(((offset as Constant).value >>> 0) + 4, 0xffffffff));
}

export class Expansion {
  readonly steps: Step[] = [];
  private nextTemporary = FIRST_TEMPORARY;

  hold(operand: Operand): Operand {
    const temporary = slot(this.nextTemporary++);
    this.steps.push(move(temporary, operand));
    return temporary;
  }

  /** `inputs` are in the order that wasm3 reads them: right to left, and an offset last. */
  expand(stem: string, inputs: Value[]): Value {
    const [type, verb, other] = stem.split("_");
    const [first, second, third] = inputs;
    if (type === "Select") {
      return second.map((half, at) => this.word("Select_i32_sss", first[0], half, third[at]));
    }
    switch (verb) {
      case "Load":
        return this.load(type, other, first[0], second[0]);
      case "Store":
        return this.store(other, first, second[0], third[0]);
      case "Reinterpret":
      case "Wrap":
        return first;
      case "Extend":
      case "Extend32":
        return this.extend(first[0], other !== "u32");
      case "Extend8":
      case "Extend16":
        return this.extend(this.word(`i32_${verb}_s_s`, first[0]), true);
      case "And":
      case "Or":
      case "Xor":
        return first.map((half, at) => this.bitwise(verb, half, second[at]));
      case "EqualToZero":
        return [this.word("i32_EqualToZero_s", this.bitwise("Or", first[0], first[1]))];
      case "Abs":
        return this.withSign(first, "And", MAGNITUDE);
      case "Negate":
        return this.withSign(first, "Xor", SIGN);
      case "CopySign": {
        const sign = this.bitwise("And", SIGN, first.at(-1)!);
        return this.withSign(this.withSign(second, "And", MAGNITUDE), "Or", sign);
      }
      case "ShiftLeft":
      case "ShiftRight":
      case "Rotl":
      case "Rotr":
        return this.shift(stem, first[0], second);
      default:
        return this.operation(`${stem}_${"s".repeat(inputs.length)}`, inputs.flat());
    }
  }

  private word(name: string, ...inputs: Operand[]): Operand {
    this.steps.push({ name, inputs, output: REGISTER });
    return this.hold(REGISTER);
  }

  private operation(name: string, inputs: Operand[]): Value {
    const low = this.word(name, ...inputs);
    return givesHighHalf(name) ? [low, this.hold(HIGH_HALF)] : [low];
  }

  /** A mask of 64 bits often takes one half whole, and none of the other. */
  private bitwise(verb: string, a: Operand, b: Operand): Operand {
    if (isConstant(a, IDENTITY[verb])) return b;
    if (isConstant(b, IDENTITY[verb])) return a;
    if (verb === "And" && (isConstant(a, 0) || isConstant(b, 0))) return ZERO;
    return this.word(`u32_${verb}_ss`, a, b);
  }

  private withSign(float: Value, verb: string, mask: Operand): Value {
    return [...float.slice(0, -1), this.bitwise(verb, mask, float.at(-1)!)];
  }

  private extend(low: Operand, isSigned: boolean): Value {
    return [low, isSigned ? this.word("i32_ShiftRight_ss", constant(31), low) : ZERO];
  }

  /** Only the count's low half matters. From 32 up, one half of the value takes the other's place. */
  private shift(stem: string, count: Operand, [low, high]: Value): Value {
    const beyond = count.kind === "constant" ? (count.value & 63) - 32 : -1;
    if (beyond < 0 || stem.includes("Rot")) return this.operation(`${stem}_ss`, [count, low, high]);
    const shifted = (half: Operand): Operand =>
      beyond === 0 ? half : this.word(`${stem.replace("64", "32")}_ss`, constant(beyond), half);
    if (stem.endsWith("Left")) return [ZERO, shifted(low)];
    return this.extend(shifted(high), stem.startsWith("i"));
  }

  private load(type: string, stored: string, address: Operand, offset: Operand): Value {
    const from = /32|64/.test(stored) ? "i32" : stored;
    const low = this.word(`i32_Load_${from}_s`, address, offset);
    if (type === "f32") return [low];
    if (!stored.endsWith("64")) return this.extend(low, stored.startsWith("i"));
    return [low, this.word("i32_Load_i32_s", address, highOffset(offset))];
  }

  /** The high half goes first, so that a store that traps has written nothing. */
  private store(stored: string, [low, high]: Value, address: Operand, offset: Operand): Value {
    const name = `i32_Store_${/32|64/.test(stored) ? "i32" : stored}_ss`;
    if (stored.endsWith("64"))
      this.steps.push({ name, inputs: [high, address, highOffset(offset)] });
    this.steps.push({ name, inputs: [low, address, offset] });
    return [];
  }
}
