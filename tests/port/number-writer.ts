// Random expressions of i64, f32 and f64, for function-writer.ts.
import type { Random } from "../../sim/console/random.ts";
import { bitsOf, conversionsTo, INSTRUCTIONS, NUMBER_TYPES, type NumberType } from "./numbers.ts";

/** Stands after each instruction that may make a NaN, whose bits V8 is free to choose. */
const NAN_MARK = /\(;NaN (f\d\d);\)/g;

export function markingNan(instruction: string, operands: string) {
  const makesNan = /^f.*\.(?!abs|neg|copysign|convert|reinterpret|eq|ne$|[lg][te])/.test(
    instruction,
  );
  return `(${instruction} ${operands})${makesNan ? ` (;NaN ${instruction.slice(0, 3)};)` : ""}`;
}

/** The module for V8, in which every new NaN is the one that the port promises. */
export function withCanonicalNans(module: string) {
  const fixers = ["f32", "f64"].map(
    (type) => `(func $fix_${type} (param ${type}) (result ${type})
      (select (${type}.const nan) (local.get 0) (${type}.ne (local.get 0) (local.get 0))))`,
  );
  return module
    .replace(NAN_MARK, "(call $$fix_$1)")
    .replace(/\)\s*$/, () => `${fixers.join(" ")})`);
}

/** For each type: a global, a recursive function with parameters of all types, and a tiny one. */
export const NUMBER_GLOBALS_AND_FUNCTIONS = NUMBER_TYPES.map(
  (type) => `(global $${type} (mut ${type}) (${type}.const -123456789012))
    (type $${type} (func (param ${type} i32 f32 i64 ${type}) (result ${type})))
    (func $${type} (type $${type})
      (if (i32.eqz (i32.and (local.get 1) (i32.const 3))) (then (return (local.get 4))))
      (i64.store (i32.const 12) (local.get 3)) (f32.store (i32.const 20) (local.get 2))
      ${markingNan(
        `${type}.sub`,
        `(local.get 0) (call $${type} (local.get 4) (i32.sub (local.get 1) (i32.const 1))
          (f32.load (i32.const 4)) (i64.const 0x100000002) (local.get 0))`,
      )})
    (func $same_${type} (param ${type}) (result ${type}) (local.get 0))`,
).join("\n");

/** Where the generator's table has the first of those functions. */
const FIRST_IN_TABLE = 5;
const NARROW = { load: "8_s 8_u 16_s 16_u 32_s 32_u", store: "8 16 32" };

interface Integers {
  value(depth: number): string;
  statement(depth: number): string;
  access(names: string[], depth: number, type: string): string;
  /** Writes the inside of a block that nothing else may branch to. */
  within(write: () => string): string;
}

export class NumberWriter {
  readonly locals = NUMBER_TYPES.map((t) => `(local $a_${t} ${t}) (local $b_${t} ${t})`).join(" ");

  constructor(
    private random: Random,
    private integers: Integers,
  ) {}

  private oneOf = (...ways: (() => string)[]) => this.random.pick(ways)();
  private local = (type: NumberType) => `$${this.random.pick(["a", "b"])}_${type}`;

  private access(verb: "load" | "store", type: NumberType, depth: number) {
    const isNarrow = type === "i64" && this.random.below(2);
    const widths = isNarrow ? NARROW[verb].split(" ") : [""];
    return this.integers.access(
      widths.map((width) => verb + width),
      depth,
      type,
    );
  }

  /** Most of those that can trap would, so they are rare. */
  private conversion(to: string, depth: number): string {
    const { name, from } = this.random.pick(conversionsTo(to));
    if (/trunc_f/.test(name) && this.random.below(4)) return this.conversion(to, depth);
    return markingNan(name, from === "i32" ? this.integers.value(depth) : this.value(from, depth));
  }

  comparison(depth: number) {
    const type = this.random.pick(NUMBER_TYPES);
    const name = this.random.pick(INSTRUCTIONS[type].comparisons);
    return `(${type}.${name} ${this.value(type, depth)} ${this.value(type, depth - 1)})`;
  }

  asI32(depth: number) {
    return this.oneOf(
      () => this.conversion("i32", depth - 1),
      () => this.conversion("i32", depth - 1),
      () => `(i64.eqz ${this.value("i64", depth - 1)})`,
    );
  }

  statement(depth: number) {
    const type = this.random.pick(NUMBER_TYPES);
    const value = () => this.value(type, depth);
    return this.oneOf(
      () => `(local.set ${this.local(type)} ${value()})`,
      () => `(global.set $${type} ${value()})`,
      () => `(${this.access("store", type, depth - 1)} ${value()})`,
      () => `(${this.access("store", type, depth - 1)} ${value()})`,
    );
  }

  private constant(type: NumberType) {
    const bits = bitsOf(type, this.random);
    if (type === "i64") return `(i64.const ${bits})`;
    const view = new DataView(BigUint64Array.of(bits).buffer);
    const value = type === "f32" ? view.getFloat32(0, true) : view.getFloat64(0, true);
    const text = Object.is(value, -0) ? "-0" : `${value}`.replace("Infinity", "inf");
    return `(${type}.const ${text.replace("NaN", this.random.pick(["nan", "-nan", "nan:0x123"]))})`;
  }

  private value(type: NumberType, depth: number): string {
    if (depth <= 0) {
      return this.oneOf(
        () => this.constant(type),
        () => this.constant(type),
        () => `(local.get ${this.local(type)})`,
        () => `(global.get $${type})`,
        () => `(${type}.load (i32.const ${4 * this.random.below(6)}))`,
      );
    }
    const { random, integers } = this;
    const inner = (of = type) => this.value(of, depth - 1 - random.below(2));
    const integer = () => integers.value(depth - 1 - random.below(2));
    const named = (names: string[]) => `${type}.${random.pick(names)}`;
    const binary = () => markingNan(named(INSTRUCTIONS[type].binary), `${inner()} ${inner()}`);
    const values = () => `${inner()} ${integer()} ${inner("f32")} ${inner("i64")} ${inner()}`;
    return this.oneOf(
      binary,
      binary,
      binary,
      () => markingNan(named(INSTRUCTIONS[type].unary), inner()),
      () => this.conversion(type, depth - 1),
      () => this.conversion(type, depth - 1),
      () => `(${this.access("load", type, depth - 1)})`,
      () => `(local.tee ${this.local(type)} ${inner()})`,
      () => `(select ${inner()} ${inner()} ${integer()})`,
      () =>
        this.oneOf(
          () => `(call $same_${type} ${inner()})`,
          () => `(call $${type} ${values()})`,
          () => `(call_indirect (type $${type}) ${values()}
            (i32.const ${FIRST_IN_TABLE + NUMBER_TYPES.indexOf(type)}))`,
        ),
      () =>
        this.oneOf(
          () =>
            `${integer()} (if (result ${type}) ${integers.within(() => `(then ${inner()}) (else ${inner()})`)})`,
          () =>
            `(block (result ${type}) ${integers.within(() => `(drop (br_if 0 ${inner()} ${integer()})) ${inner()}`)})`,
          // The left operand must keep its value, whatever comes between.
          () => markingNan(`${type}.sub`, `${inner()} ${integers.statement(depth - 1)} ${inner()}`),
        ),
    );
  }
}
