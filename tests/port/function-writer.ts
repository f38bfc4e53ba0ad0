// One random function in the Wasm text format. It always ends, since every loop burns fuel.
import type { Random } from "../../sim/console/random.ts";
import { NumberWriter } from "./number-writer.ts";

const BINARY = "add sub mul and or xor shl shr_s shr_u rotl rotr".split(" ");
const COMPARISONS = "eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u".split(" ");
const DIVISIONS = "div_s div_u rem_s rem_u".split(" ");
const UNARY = "eqz eqz clz ctz popcnt extend8_s extend16_s".split(" ");
const LOADS = "load load load load8_s load8_u load16_s load16_u".split(" ");
const STORES = "store store store store8 store16".split(" ");
const EDGES = [0, 1, -1, 31, 32, 33, 127, 128, 255, 256, -128, -129, 32767, 32768, -32768, 65535];
const WIDE_EDGES = [65536, 0x7fffffff, -0x80000000];
/** Around the end of the page, and where a sum in 32 bits would wrap back into it. */
const RISKY_ADDRESSES = [65532, 65533, 65534, 65535, 65536, 0x7fffffff, -1, -2, -3, -4, -8];
export const GLOBALS = 3;
const LOCALS = 3;

export function interestingNumber(random: Random) {
  const roll = random.below(10);
  if (roll < 5) return random.below(9);
  if (roll < 8) return random.pick(EDGES);
  return roll < 9 ? random.pick(WIDE_EDGES) : random.next() | 0;
}

export interface Callee {
  name: string;
  parameters: number;
  returnsValue: boolean;
}

export class FunctionWriter {
  /** For each enclosing block, innermost first, whether a branch to it carries an i32 or nothing. */
  private labels: (boolean | undefined)[];
  private counters = 0;
  private numbers: NumberWriter;

  constructor(
    private random: Random,
    private self: Callee,
    private callees: Callee[],
  ) {
    this.labels = [self.returnsValue];
    this.numbers = new NumberWriter(random, {
      value: (depth) => this.value(depth),
      statement: (depth) => this.statement(depth),
      access: (names, depth, type) => this.access(names, depth, type),
      within: (write) => this.within(undefined, write),
    });
  }

  write(depth: number, prologue = "") {
    const { name, parameters, returnsValue } = this.self;
    const body = this.statements(depth) + (returnsValue ? this.value(depth) : "");
    return `(func ${name} (param ${"i32 ".repeat(parameters)}) (result ${returnsValue ? "i32" : ""})
      (local ${"i32 ".repeat(LOCALS + this.counters)}) ${this.numbers.locals} ${prologue} ${body})`;
  }

  private oneIn = (count: number) => this.random.below(count) === 0;
  private oneOf = (...ways: (() => string)[]) => this.random.pick(ways)();
  private local = () => this.random.below(this.self.parameters + LOCALS);
  private number = (value = interestingNumber(this.random)) => `(i32.const ${value})`;
  private times = (count: number, write: () => string) =>
    Array.from({ length: count }, write).join(" ");

  private within(carriesValue: boolean | undefined, write: () => string) {
    this.labels.unshift(carriesValue);
    const text = write();
    this.labels.shift();
    return text;
  }

  private labelsCarrying(value: boolean) {
    return this.labels.flatMap((carries, depth) => (carries === value ? [depth] : []));
  }

  private address(depth: number) {
    if (this.oneIn(60)) return this.number(this.random.pick(RISKY_ADDRESSES));
    // Few addresses, so that words at constant addresses and other accesses overlap.
    return this.oneOf(
      () => this.number(4 * this.random.below(6)),
      () => this.number(this.oneIn(3) ? this.random.below(24) : 4 * this.random.below(16000)),
      () => `(i32.and ${this.value(depth)} ${this.number(31)})`,
      () => (this.oneIn(20) ? this.value(depth) : this.number(4 * this.random.below(3))),
    );
  }

  private access(names: string[], depth: number, type = "i32") {
    const usual = this.oneIn(3) ? this.random.pick([1, 4, 8, 300, 40000]) : 0;
    const offset = this.oneIn(100) ? this.random.pick(RISKY_ADDRESSES) >>> 0 : usual;
    return `${type}.${this.random.pick(names)} offset=${offset} ${this.address(depth)}`;
  }

  private call(returnsValue: boolean, depth: number) {
    const callee = this.random.pick(this.callees.filter((c) => c.returnsValue === returnsValue));
    return `(call ${callee.name} ${this.times(callee.parameters, () => this.value(depth - 1))})`;
  }

  /** The generator's table has three functions of one type, one of another, and then neither. */
  private indirectCall(returnsValue: boolean, depth: number) {
    const usual = returnsValue ? `(i32.rem_u ${this.value(0)} ${this.number(3)})` : this.number(3);
    return `(call_indirect (type ${returnsValue ? "$binary" : "$effect"})
      ${this.times(2, () => this.value(depth - 1))} ${this.oneIn(10) ? this.value(0) : usual})`;
  }

  private division(depth: number) {
    const operands = this.oneIn(6)
      ? `${this.number(-0x80000000)} (i32.or ${this.number(-2)} ${this.value(0)})`
      : `${this.value(depth)} (i32.or ${this.number(this.oneIn(6) ? 0 : 1)} ${this.value(depth)})`;
    return `(i32.${this.random.pick(DIVISIONS)} ${operands})`;
  }

  private condition(depth: number): string {
    const again = () => this.condition(depth - 1);
    const compare = () =>
      `(i32.${this.random.pick(COMPARISONS)} ${this.value(depth - 1)} ${this.value(0)})`;
    if (depth <= 0) return this.value(0);
    const arms = (...both: (() => string)[]) =>
      this.within(true, () => `(then ${both[0]()}) (else ${both[1]()})`);
    const kept = this.local();
    return this.oneOf(
      compare,
      compare,
      () => this.value(depth),
      () => `(i32.eqz ${again()})`,
      () => this.numbers.comparison(depth - 1),
      // What Binaryen makes of && and || when both sides are cheap.
      () =>
        `(i32.${this.random.pick(["and", "or"])} ${compare()} ${this.oneIn(2) ? compare() : this.value(1)})`,
      () => {
        const arms = [this.oneIn(2) ? compare() : this.value(0), this.number(this.random.below(2))];
        return `(select ${(this.oneIn(2) ? arms : arms.reverse()).join(" ")} ${compare()})`;
      },
      // The shapes that AssemblyScript gives && and ||.
      () => `${again()} (if (result i32) ${arms(again, () => this.number(0))})`,
      () => `${again()} (if (result i32) ${arms(() => this.number(1), again)})`,
      () =>
        `(if (result i32) (local.tee ${kept} ${again()}) ${arms(again, () => `(local.get ${kept})`)})`,
      () =>
        `(if (result i32) (local.tee ${kept} ${again()}) ${arms(() => `(local.get ${kept})`, again)})`,
    );
  }

  private value(depth: number): string {
    if (depth <= 0) {
      return this.oneOf(
        () => this.number(),
        () => `(local.get ${this.local()})`,
        () => `(local.get ${this.local()})`,
        () => `(i32.load ${this.number(4 * this.random.below(6))})`,
        () => (this.oneIn(3) ? `(global.get ${this.random.below(GLOBALS)})` : this.number()),
      );
    }
    const inner = () => this.value(depth - 1 - this.random.below(2));
    const arm = () => `${this.oneIn(3) ? this.statement(depth - 1) : ""} ${inner()}`;
    const binary = () => `(i32.${this.random.pick(BINARY)} ${inner()} ${inner()})`;
    return this.oneOf(
      binary,
      binary,
      // The left operand must keep its value, whatever the right one overwrites.
      () => `(i32.xor ${this.value(0)} ${this.oneIn(2) ? inner() : this.call(true, depth)})`,
      () => this.condition(depth - 1),
      () => `(i32.${this.random.pick(UNARY)} ${inner()})`,
      () => this.division(depth - 1),
      () => this.numbers.asI32(depth),
      () => `(${this.access(LOADS, depth - 1)})`,
      () => `(local.tee ${this.local()} ${inner()})`,
      () => `(select ${inner()} ${inner()} ${this.condition(depth - 1)})`,
      () => this.call(true, depth),
      () =>
        `(block (result i32) ${this.within(true, () => `${this.statements(depth - 1)} ${inner()}`)})`,
      () =>
        `${this.condition(depth - 1)} (if (result i32) ${this.within(true, () => `(then ${arm()}) (else ${arm()})`)})`,
      () => {
        const labels = this.labelsCarrying(true);
        return labels.length
          ? `(br_if ${this.random.pick(labels)} ${inner()} ${inner()})`
          : inner();
      },
      // A statement between two operands, with no block around it to make wasm3 save the first.
      () => `${inner()} ${this.statement(depth - 1)} ${inner()} (i32.sub)`,
    );
  }

  private leave(depth: number) {
    const carries = this.random.pick(this.labels.filter((one) => one !== undefined));
    const label = () => `${this.random.pick(this.labelsCarrying(carries))}`;
    const carried = () => (carries ? this.value(depth) : "");
    return this.oneOf(
      () => `(br ${label()} ${carried()})`,
      () =>
        `(br_table ${this.times(1 + this.random.below(5), label)} ${carried()} ${this.value(depth)})`,
      () => `(return ${this.self.returnsValue ? this.value(depth) : ""})`,
      () => (this.oneIn(8) ? "(unreachable)" : `(br ${label()} ${carried()})`),
    );
  }

  private loop(depth: number) {
    const burn = `(global.set $fuel (i32.sub (global.get $fuel) (i32.const 1)))
      (if (i32.lt_s (global.get $fuel) (i32.const 0)) (then (return ${this.self.returnsValue ? this.number() : ""})))`;
    const body = () => `${burn} ${this.statements(depth)}`;
    if (this.oneIn(2))
      return `(loop ${this.within(false, () => `${body()} (br_if 0 ${this.condition(depth)})`)})`;
    // The shape that AssemblyScript gives a for loop.
    const counter = this.self.parameters + LOCALS + this.counters++;
    const test = `(i32.${this.random.pick(COMPARISONS)} (local.get ${counter}) ${this.number()})`;
    const advance = `(local.set ${counter} (i32.add (local.get ${counter}) (i32.const 1)))`;
    return `(local.set ${counter} ${this.number()})
      (loop (if ${test} (then ${this.within(false, () => this.within(false, body))} ${advance} (br 1))))`;
  }

  private statement(depth: number): string {
    const value = () => this.value(depth);
    const length = () => (this.oneIn(20) ? value() : `(i32.and ${value()} ${this.number(15)})`);
    const simple = [
      () => `(local.set ${this.local()} ${value()})`,
      () => `(local.set ${this.local()} ${value()})`,
      () => `(${this.access(STORES, depth - 1)} ${value()})`,
      () => `(${this.access(STORES, depth - 1)} ${value()})`,
      () => `(global.set ${this.random.below(GLOBALS)} ${value()})`,
      () => this.call(false, depth),
    ];
    if (depth <= 0) return this.oneOf(...simple);
    const inside = () => this.within(false, () => this.statements(depth - 1));
    return this.oneOf(
      ...simple,
      () => `(drop ${value()})`,
      () => this.numbers.statement(depth),
      () => this.numbers.statement(depth),
      () =>
        this.oneOf(
          () => this.indirectCall(false, depth),
          () => `(local.set ${this.local()} ${this.indirectCall(true, depth)})`,
          () => `(local.set ${this.local()} (i32.add (memory.grow ${value()}) (memory.size)))`,
        ),
      () => `(block ${inside()})`,
      () => `${this.condition(depth)} (if (then ${inside()}))`,
      () => `${this.condition(depth)} (if (then ${inside()}) (else ${inside()}))`,
      () =>
        `${this.condition(depth - 1)} (if (then ${this.within(false, () => this.leave(depth - 1))}))`,
      () =>
        `(block ${this.within(false, () => `${this.statements(depth - 1)} ${this.leave(depth - 1)}`)})`,
      () => this.loop(depth - 1),
      () => {
        const labels = this.labelsCarrying(false);
        return labels.length
          ? `(br_if ${this.random.pick(labels)} ${this.condition(depth)})`
          : "(nop)";
      },
      () =>
        this.oneIn(2)
          ? `(memory.copy ${this.address(0)} ${this.address(0)} ${length()})`
          : `(memory.fill ${this.address(0)} ${value()} ${length()})`,
    );
  }

  private statements(depth: number) {
    return this.times(1 + this.random.below(2), () => this.statement(depth));
  }
}
