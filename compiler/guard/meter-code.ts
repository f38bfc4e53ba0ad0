// The code with which the simulator's Wasm counts the chip's cycles, and stops where its watchdog would.
import { Cause } from "../cart-info.ts";
import type { SourceLines } from "../checks/source-lines.ts";
import { CYCLES_EXPORT, LINE_CYCLES_EXPORT, WATCHDOG_CYCLES } from "../meter/chip-time.ts";
import { cyclesOf } from "../meter/operation-cycles.ts";
import type { Variant } from "../meter/variants.ts";
import { nameInC } from "../pack/operation.ts";
import { Named, namesIn } from "../wasm/names.ts";
import { GLOBAL_KIND, I32, type Instruction, Op, Reader } from "../wasm/reader.ts";
import type { Wasm, WasmFunction } from "../wasm/reader.ts";
import { joined, unsigned, type WasmWriter } from "../wasm/writer.ts";
import { add, type Body, constant, get, local, set } from "./body.ts";

/** For the console to enter the interpreter and to leave it. */
const ENTRY_CYCLES = 110;
/** No watchdog waits for what only a desktop calls, but that must end too. */
const DESKTOP = { patienceCycles: 10 * WATCHDOG_CYCLES, turnCycles: 100 };

/** Goes round each instruction of one function. */
export interface FunctionMeter {
  before(instruction: Instruction): void;
  after(instruction: Instruction): void;
  /** For each way out of the function. */
  leave: number[];
}

/** Declares more locals of type i32, and gives the index of the first. */
function putLocals({ parameters, locals }: WasmFunction, more: number, body: Body): number {
  const groups = new Reader(locals, 0, locals.length).list((it) => [it.number(), it.byte()]);
  const all = [...groups, [more, I32]];
  body.put(unsigned(all.length), ...all.flatMap(([count, type]) => [unsigned(count), type]));
  return groups.reduce((first, [count]) => first + count, parameters.length);
}

/** The count wraps around, so only differences are compared. */
export class MeterCode {
  private readonly spent: number;
  /** How long the running call may take, and the count at which it began. */
  private readonly patience: number;
  private readonly began: number;
  private readonly names?: Map<number, string>;
  private readonly lineCounters = new Map<string, number>();

  constructor(
    private readonly wasm: Wasm,
    private readonly writer: WasmWriter,
    private readonly places: SourceLines,
    isProfiled: boolean,
  ) {
    [this.spent, this.patience, this.began] = [0, 1, 2].map(() => writer.addCounter());
    writer.export(CYCLES_EXPORT, GLOBAL_KIND, this.spent);
    if (isProfiled) this.names = namesIn(wasm.bytes, Named.Functions);
  }

  beginCall(isOnChip: boolean): number[] {
    const patience = constant(isOnChip ? WATCHDOG_CYCLES : DESKTOP.patienceCycles);
    const entry = add(this.spent, ENTRY_CYCLES);
    return joined([patience, set(this.patience), get(this.spent), set(this.began), entry]);
  }

  /** For a call that took too long though no one loop did. */
  endCall(body: Body, place?: string): void {
    body.trapIfLess(get(this.patience), this.since(get(this.began)), Cause.Hang, place);
  }

  /** It waits twice as long, so that an endless loop round a short recursion gets the blame. */
  checkRecursion(body: Body): void {
    const twice = joined([get(this.patience), get(this.patience), Op.Add]);
    body.trapIfLess(twice, this.since(get(this.began)), Cause.Hang);
  }

  /** For the function that stands in for a copy or a fill, whose third parameter is the length. */
  perByte(op: Op): number[] {
    const text = `${op === Op.MemoryCopy ? "MemCopy" : "MemFill"} any any any`;
    const each = constant(Math.round(cyclesOf(nameInC({ text })).each!));
    return joined([get(this.spent), local(2), each, Op.Multiply, Op.Add, set(this.spent)]);
  }

  /**
   * Puts the function's locals. One has its cycles until it returns, as a global is slow to add to.
   * Each loop has one for the count at which it began: the loop that is
   * blamed is the one that outlasts the watchdog by itself, and not one inside it that ends.
   */
  begin({ original, cycles, isOnChip }: Variant, body: Body): FunctionMeter {
    const loops = original.code.filter(({ op }) => op === Op.Loop);
    const own = putLocals(original, 1 + loops.length, body);
    const localOf = (loop: Instruction): number => own + 1 + loops.indexOf(loop);
    const addOwn = (amount: number): number[] =>
      joined([local(own), constant(amount), Op.Add, Op.LocalSet, unsigned(own)]);
    const count = joined([get(this.spent), local(own), Op.Add]);
    const leave = joined([count, set(this.spent)]);
    const countLine = (instruction: Instruction, amount: number[], sign: Op): void => {
      const line = this.lineCounterAt(original, instruction);
      if (line !== undefined) body.put(get(line), amount, sign, set(line));
    };
    return {
      leave,
      before: (instruction) => {
        const charge = cycles.get(instruction.at);
        if (charge) body.put(addOwn(charge));
        if (charge) countLine(instruction, constant(charge), Op.Add);
        // The host reads the count, to know how far the wire has got.
        if (instruction.op === Op.Call && this.wasm.functions[instruction.operands[0]].imported) {
          body.put(leave, constant(0), Op.LocalSet, unsigned(own));
        }
        if (this.leavesCart(instruction)) countLine(instruction, get(this.spent), Op.Subtract);
        if (instruction.op !== Op.Loop) return;
        body.put(count, Op.LocalSet, unsigned(localOf(instruction)));
      },
      after: (instruction) => {
        if (this.leavesCart(instruction)) countLine(instruction, get(this.spent), Op.Add);
        if (instruction.op !== Op.Loop) return;
        // An empty loop has no other charge.
        body.put(addOwn(isOnChip ? 1 : DESKTOP.turnCycles));
        const lasted = joined([count, local(localOf(instruction)), Op.Subtract]);
        body.trapIfLess(get(this.patience), lasted, Cause.Hang, this.places.at(instruction.at));
      },
    };
  }

  private since(count: number[]): number[] {
    return joined([get(this.spent), count, Op.Subtract]);
  }

  /** In a profile, the time of the library and of the imports belongs to the line that calls them. */
  private leavesCart({ op, operands }: Instruction): boolean {
    if (!this.names || op !== Op.Call) return op === Op.MemoryCopy || op === Op.MemoryFill;
    return !this.places.at(this.wasm.functions[operands[0]].code[0]?.at);
  }

  private lineCounterAt({ index }: WasmFunction, { at }: Instruction): number | undefined {
    if (!this.names || !this.places.at(at)) return undefined;
    const name = `${LINE_CYCLES_EXPORT}${this.names.get(index)}\t${this.places.at(at)}`;
    if (!this.lineCounters.has(name)) {
      this.lineCounters.set(name, this.writer.addCounter());
      this.writer.export(name, GLOBAL_KIND, this.lineCounters.get(name)!);
    }
    return this.lineCounters.get(name);
  }
}
