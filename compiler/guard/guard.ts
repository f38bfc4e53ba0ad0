// Builds the chip's limits into a cart's Wasm, so that the simulator stops where the chip would.
//
// Wasm's memory comes in pages of 64 KB, so every access is moved up until the cart's memory ends
// with the page. The engine's own check then guards the exact byte, at no cost.
import { type CartInfo, Cause, INITIALISE_EXPORT } from "../cart-info.ts";
import { heapGlobalsOf } from "../heap-exports.ts";
import type { SourceLines } from "../checks/source-lines.ts";
import { FUNCTION_KIND, I32, isAccess, isRiskyArithmetic, NO_VALUE } from "../wasm/reader.ts";
import { type Instruction, Op, SectionId, type Wasm, type WasmFunction } from "../wasm/reader.ts";
import { joined, signed, sized, unsigned, WasmWriter } from "../wasm/writer.ts";
import { canonicalNan, FLOAT_TYPES, nanTypeOf } from "./nans.ts";

const PAGE_BYTES = 0x10000;
const FUNCTION_TYPE = 0x60;
/** Turns of loops and recursion in one call from the host: more than the watchdog waits for. */
const TURNS_BEFORE_A_HANG = 5_000_000;
/** No import takes the chip less time than this many turns. */
const TURNS_AN_IMPORT = 20;

/** The stack that the port keeps for recursion, and what a call of each function takes of it. */
export interface Recursion {
  /** Nothing if it lies above the heap. */
  bytes?: number;
  costs: ReadonlyMap<number, number>;
}

const local = (index: number): number[] => [Op.LocalGet, ...unsigned(index)];
const constant = (value: number): number[] => [Op.Const, ...signed(value)];
const get = (global: number): number[] => [Op.GlobalGet, ...unsigned(global)];
const set = (global: number): number[] => [Op.GlobalSet, ...unsigned(global)];
const add = (global: number, value: number): number[] =>
  joined([get(global), constant(value), Op.Add, set(global)]);

/** The source line of the code from `offset` on. The library and the guard's functions have none. */
export interface LineStart {
  offset: number;
  place?: string;
}

export interface Guarded {
  bytes: Uint8Array<ArrayBuffer>;
  lines: LineStart[];
}

/** These only give the code its shape, so a debugger cannot stop at them. */
const SHAPING = [Op.Block, Op.Loop, Op.Else, Op.End];

/** One function's new code, and what a trap at each offset in it means. */
class Body {
  readonly bytes: number[] = [];
  readonly marks: { offset: number; place?: string; cause?: Cause }[] = [];
  readonly lines: LineStart[] = [{ offset: 0 }];

  /** All that is put from now on belongs to this line. The first line has what came before it too. */
  beginLine(place?: string): void {
    const last = this.lines.at(-1)!;
    if (!last.place) last.place = place;
    else if (place !== last.place) this.lines.push({ offset: this.bytes.length, place });
  }

  put(...parts: (number | number[])[]): void {
    joined(parts).forEach((byte) => this.bytes.push(byte));
  }

  mark(place?: string, cause?: Cause): void {
    this.marks.push({ offset: this.bytes.length, place, cause });
  }

  trapIfLess(left: number[], right: number[], cause: Cause, place?: string): void {
    this.put(left, right, Op.LessThan, Op.If, NO_VALUE);
    this.mark(place, cause);
    this.put(Op.Unreachable, Op.End);
  }
}

class Guard {
  private readonly writer: WasmWriter;
  private readonly turnsLeft: number;
  private readonly stackUsed: number;
  /** The functions that stand in for memory.copy and memory.fill. */
  private readonly helpers = new Map<number, number>();
  /** For each type of float, the function that makes its NaNs canonical. */
  private readonly nanFixers = new Map<number | undefined, number>();
  /** The functions that follow the cart's own. */
  private readonly added: Body[] = [];

  constructor(
    private readonly wasm: Wasm,
    private readonly places: SourceLines,
    private readonly shift: number,
    private readonly recursion: Recursion,
  ) {
    const writer = (this.writer = new WasmWriter(wasm));
    const counter = (): number => writer.append(SectionId.Global, [I32, 1, ...constant(0), Op.End]);
    [this.turnsLeft, this.stackUsed] = [counter(), heapGlobalsOf(wasm)?.stackBytes ?? counter()];
    // The host runs the top-level statements, once it can read the strings that they may log.
    const initialise = { name: INITIALISE_EXPORT, kind: FUNCTION_KIND, index: wasm.start ?? -1 };
    writer.clear(SectionId.Export);
    for (const { name, kind, index } of [...wasm.exports, initialise]) {
      if (index < 0) continue;
      writer.export(name, kind, kind === FUNCTION_KIND ? this.entryTo(index) : index);
    }
    writer.exportGlobals();
    writer.sections.delete(SectionId.Start);
    writer.sections.set(SectionId.Memory, [1, /* with a maximum */ 1, 1, 1]);

    const type = writer.append(SectionId.Type, [FUNCTION_TYPE, 3, I32, I32, I32, 0]);
    for (const op of [Op.MemoryCopy, Op.MemoryFill]) {
      this.helpers.set(op, this.addFunction(type, this.helperFor(op)));
    }
    for (const float of FLOAT_TYPES) {
      const body = new Body();
      body.put(canonicalNan(float));
      const floatToFloat = writer.append(SectionId.Type, [FUNCTION_TYPE, 1, float, 1, float]);
      this.nanFixers.set(float, this.addFunction(floatToFloat, body));
    }
  }

  write(info: CartInfo): Guarded {
    const own = this.wasm.functions.filter(({ imported }) => !imported);
    const bodies = [...own.map((original) => this.bodyOf(original)), ...this.added];
    const parts = [unsigned(bodies.length), ...bodies.map(({ bytes }) => sized(bytes))];
    this.writer.sections.set(SectionId.Code, joined(parts));
    this.moveData();

    const [placeAt, causeAt]: Record<number, string>[] = [{}, {}];
    let end = this.writer.offsetOf(SectionId.Code) + parts[0].length;
    const lines = bodies.flatMap(({ bytes, marks, lines: own }, index) => {
      end += parts[index + 1].length;
      const start = end - bytes.length;
      for (const { offset, place, cause } of marks) {
        if (place) placeAt[start + offset] = place;
        if (cause) causeAt[start + offset] = cause;
      }
      return own.map(({ offset, place }) => ({ offset: start + offset, place }));
    });
    const bytes = this.writer.finish({ ...info, memoryStart: this.shift, placeAt, causeAt });
    return { bytes, lines };
  }

  private addFunction(type: number, body: Body): number {
    this.writer.append(SectionId.Function, unsigned(type));
    return this.wasm.functions.length + this.added.push(body) - 1;
  }

  /** Only the host's call of an export starts the counts afresh, and not the cart's own. */
  private entryTo(index: number): number {
    const { type, parameters } = this.wasm.functions[index];
    const body = new Body();
    body.put(/* no locals */ 0, constant(TURNS_BEFORE_A_HANG), set(this.turnsLeft));
    body.put(constant(0), set(this.stackUsed));
    body.put(...parameters.map((_, at) => local(at)), Op.Call, unsigned(index), Op.End);
    return this.addFunction(type, body);
  }

  private bodyOf({ index, locals, code, results }: WasmFunction): Body {
    const body = new Body();
    body.put([...locals]);

    const cost = this.recursion.costs.get(index) ?? 0;
    const leave = cost ? this.leaveFrame(cost) : [];
    if (cost) {
      body.put(add(this.stackUsed, cost));
      body.trapIfLess(this.stackRoom(), get(this.stackUsed), Cause.Stack);
      this.countTurn(body);
      // The function's own `end` now closes this block, which a branch out of it lands after.
      body.put(Op.Block, results[0] ?? NO_VALUE);
    }
    for (const instruction of code) {
      if (!SHAPING.includes(instruction.op)) body.beginLine(this.places.at(instruction.at));
      if (instruction.op === Op.Return) body.put(leave);
      this.rewrite(instruction, body);
    }
    if (cost) body.put(leave, Op.End);
    return body;
  }

  /** Code for the distance from a global's value to the end of the cart's memory. */
  private memoryLess(global: number): number[] {
    return joined([constant(PAGE_BYTES - this.shift), get(global), Op.Subtract]);
  }

  private stackRoom(): number[] {
    const { bytes } = this.recursion;
    return bytes === undefined ? this.memoryLess(heapGlobalsOf(this.wasm)!.top) : constant(bytes);
  }

  /** Above the heap, the chip leaves zeros where the frame was. */
  private leaveFrame(cost: number): number[] {
    const pop = add(this.stackUsed, -cost);
    if (this.recursion.bytes !== undefined) return pop;
    const fill = [Op.Call, unsigned(this.helpers.get(Op.MemoryFill)!)];
    return joined([this.memoryLess(this.stackUsed), constant(0), constant(cost), ...fill, pop]);
  }

  private rewrite({ op, at, end, operands }: Instruction, body: Body): void {
    const place = this.places.at(at);
    const helper = this.helpers.get(op);
    if (op === Op.Call && this.wasm.functions[operands[0]].imported) {
      body.put(add(this.turnsLeft, -TURNS_AN_IMPORT));
    }
    const canStop = [Op.Unreachable, Op.Call, Op.CallIndirect].includes(op);
    if (canStop || helper || isAccess(op) || isRiskyArithmetic(op)) body.mark(place);

    if (helper) body.put(Op.Call, unsigned(helper));
    else if (isAccess(op)) body.put(op, operands[0], unsigned(this.moved(operands[1])));
    else body.put([...this.wasm.bytes.subarray(at, end)]);

    const nanFixer = this.nanFixers.get(nanTypeOf(op));
    if (nanFixer) body.put(Op.Call, unsigned(nanFixer));
    if (op === Op.Loop) this.countTurn(body, this.places.at(end) ?? place);
  }

  private countTurn(body: Body, place?: string): void {
    body.put(add(this.turnsLeft, -1));
    body.trapIfLess(get(this.turnsLeft), constant(0), Cause.Hang, place);
  }

  private moved(offset: number): number {
    return Math.min(offset + this.shift, 0xffffffff);
  }

  private helperFor(op: Op): Body {
    // The top bit is kept, or an address just below 0 would wrap into the page.
    const moved = (index: number): number[] => [
      ...[local(index), constant(this.shift), Op.Add].flat(),
      ...[local(index), constant(1 << 31), Op.And, Op.Or].flat(),
    ];
    const body = new Body();
    body.put(/* no locals */ 0, moved(0), op === Op.MemoryCopy ? moved(1) : local(1), local(2));
    body.put(Op.Prefix, op & 0xff, op === Op.MemoryCopy ? [0, 0] : [0], Op.End);
    return body;
  }

  private moveData(): void {
    const segments = this.wasm.sections
      .get(SectionId.Data)
      ?.copy()
      .list((reader) => {
        const [flags, [address]] = [reader.number(), reader.expression()];
        const data = sized(reader.take(reader.number()));
        return [flags, constant(this.moved(address.operands[0])), Op.End, data].flat();
      });
    if (segments) {
      this.writer.sections.set(SectionId.Data, [unsigned(segments.length), ...segments].flat());
    }
  }
}

/** The cart with the chip's memory, stack and watchdog, and with its lines for a trap to name. */
export function guard(
  wasm: Wasm,
  places: SourceLines,
  info: CartInfo,
  recursion: Recursion,
): Guarded {
  return new Guard(wasm, places, PAGE_BYTES - info.memoryBytes, recursion).write(info);
}
