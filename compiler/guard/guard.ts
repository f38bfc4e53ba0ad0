// Builds the chip's limits into a cart's Wasm, so that the simulator stops where the chip would.
//
// Wasm's memory comes in pages of 64 KB, so every access is moved up until the cart's memory ends
// with the page. The engine's own check then guards the exact byte, at no cost.
import { type CartInfo, Cause, INITIALISE_EXPORT } from "../cart-info.ts";
import { heapGlobalsOf } from "../heap-exports.ts";
import type { SourceLines } from "../checks/source-lines.ts";
import { chargesOf } from "../meter/charges.ts";
import { type Variant, variantsOf } from "../meter/variants.ts";
import type { PackedCart } from "../pack-cart.ts";
import { FUNCTION_KIND, I32, isAccess, isRiskyArithmetic, NO_VALUE } from "../wasm/reader.ts";
import { type Instruction, Op, SectionId, type Wasm } from "../wasm/reader.ts";
import { joined, sized, unsigned, WasmWriter } from "../wasm/writer.ts";
import { add, Body, constant, get, type LineStart, local, set } from "./body.ts";
import { MeterCode } from "./meter-code.ts";
import { canonicalNan, FLOAT_TYPES, nanTypeOf } from "./nans.ts";

const PAGE_BYTES = 0x10000;
const FUNCTION_TYPE = 0x60;

export interface Guarded {
  bytes: Uint8Array<ArrayBuffer>;
  lines: LineStart[];
  /** For each function in turn, the cart's that it was made from. The guard's own come after these. */
  originals: number[];
}

/** These only give the code its shape, so a debugger cannot stop at them. */
const SHAPING = [Op.Block, Op.Loop, Op.Else, Op.End];

class Guard {
  private readonly writer: WasmWriter;
  private readonly variants: Variant[];
  private readonly meter: MeterCode;
  private readonly recursion: PackedCart["recursion"];
  private readonly stackUsed: number;
  /** The functions that stand in for memory.copy and memory.fill. */
  private readonly helpers = new Map<number, number>();
  /** A fill that takes no time, for what the chip does in another way. */
  private readonly wipe: number;
  /** For each type of float, the function that makes its NaNs canonical. */
  private readonly nanFixers = new Map<number | undefined, number>();
  /** The functions that follow the cart's own. */
  private readonly added: Body[] = [];

  constructor(
    private readonly wasm: Wasm,
    private readonly places: SourceLines,
    private readonly shift: number,
    packed: PackedCart,
    isProfiled: boolean,
  ) {
    const writer = (this.writer = new WasmWriter(wasm));
    writer.clear(SectionId.Export);
    this.recursion = packed.recursion;
    this.variants = variantsOf(wasm, chargesOf(wasm, packed.code));
    for (const { index, original } of this.variants) {
      if (index !== original.index) writer.append(SectionId.Function, unsigned(original.type));
    }
    this.meter = new MeterCode(wasm, writer, places, isProfiled);
    this.stackUsed = heapGlobalsOf(wasm)?.stackBytes ?? writer.addCounter();
    // The host runs the top-level statements, once it can read the strings that they may log.
    const initialise = { name: INITIALISE_EXPORT, kind: FUNCTION_KIND, index: wasm.start ?? -1 };
    for (const { name, kind, index } of [...wasm.exports, initialise]) {
      if (index < 0) continue;
      const isOnChip = name === INITIALISE_EXPORT || name in packed.entries;
      writer.export(name, kind, kind === FUNCTION_KIND ? this.entryTo(index, isOnChip) : index);
    }
    writer.exportGlobals();
    writer.sections.delete(SectionId.Start);
    writer.sections.set(SectionId.Memory, [1, /* with a maximum */ 1, 1, 1]);

    const type = writer.append(SectionId.Type, [FUNCTION_TYPE, 3, I32, I32, I32, 0]);
    for (const op of [Op.MemoryCopy, Op.MemoryFill]) {
      this.helpers.set(op, this.addFunction(type, this.helperFor(op, this.meter.perByte(op))));
    }
    this.wipe = this.addFunction(type, this.helperFor(Op.MemoryFill, []));
    for (const float of FLOAT_TYPES) {
      const body = new Body();
      body.put(canonicalNan(float));
      const floatToFloat = writer.append(SectionId.Type, [FUNCTION_TYPE, 1, float, 1, float]);
      this.nanFixers.set(float, this.addFunction(floatToFloat, body));
    }
  }

  write(info: CartInfo): Guarded {
    const bodies = [...this.variants.map((variant) => this.bodyOf(variant)), ...this.added];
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
    const imports = this.wasm.functions.filter(({ imported }) => imported);
    const originals = [...imports, ...this.variants.map(({ original }) => original)];
    return { bytes, lines, originals: originals.map(({ index }) => index) };
  }

  private addFunction(type: number, body: Body): number {
    this.writer.append(SectionId.Function, unsigned(type));
    return this.variants.at(-1)!.index + this.added.push(body);
  }

  /** Only the host's call of an export starts the counts afresh, and not the cart's own. */
  private entryTo(index: number, isOnChip: boolean): number {
    const { type, parameters, code } = this.wasm.functions[index];
    const body = new Body();
    body.put(/* no locals */ 0, this.meter.beginCall(isOnChip), constant(0), set(this.stackUsed));
    body.put(...parameters.map((_, at) => local(at)), Op.Call, unsigned(index));
    this.meter.endCall(body, this.places.at(code[0]?.at));
    body.put(Op.End);
    return this.addFunction(type, body);
  }

  private bodyOf(variant: Variant): Body {
    const { index, code, results } = variant.original;
    const body = new Body();
    const meter = this.meter.begin(variant, body);

    const cost = this.recursion.costs.get(index) ?? 0;
    const leave = joined([meter.leave, cost ? this.leaveFrame(cost) : []]);
    if (cost) {
      body.put(add(this.stackUsed, cost));
      body.trapIfLess(this.stackRoom(), get(this.stackUsed), Cause.Stack);
      this.meter.checkRecursion(body);
    }
    // The function's own `end` now closes this block, which a branch out of it lands after.
    body.put(Op.Block, results[0] ?? NO_VALUE);
    for (const instruction of code) {
      if (!SHAPING.includes(instruction.op)) body.beginLine(this.places.at(instruction.at));
      if (instruction.op === Op.Return) body.put(leave);
      meter.before(instruction);
      this.rewrite(instruction, body, variant.callees.get(instruction.at));
      meter.after(instruction);
    }
    body.put(leave, Op.End);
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
    const fill = [Op.Call, unsigned(this.wipe)];
    return joined([this.memoryLess(this.stackUsed), constant(0), constant(cost), ...fill, pop]);
  }

  private rewrite({ op, at, end, operands }: Instruction, body: Body, callee?: number): void {
    const place = this.places.at(at);
    const helper = this.helpers.get(op) ?? callee;
    const canStop = [Op.Unreachable, Op.Call, Op.CallIndirect].includes(op);
    if (canStop || this.helpers.has(op) || isAccess(op) || isRiskyArithmetic(op)) body.mark(place);

    if (helper !== undefined) body.put(Op.Call, unsigned(helper));
    else if (isAccess(op)) body.put(op, operands[0], unsigned(this.moved(operands[1])));
    else body.put([...this.wasm.bytes.subarray(at, end)]);

    const nanFixer = this.nanFixers.get(nanTypeOf(op));
    if (nanFixer) body.put(Op.Call, unsigned(nanFixer));
  }

  private moved(offset: number): number {
    return Math.min(offset + this.shift, 0xffffffff);
  }

  private helperFor(op: Op, charge: number[]): Body {
    // The top bit is kept, or an address just below 0 would wrap into the page.
    const moved = (index: number): number[] => [
      ...[local(index), constant(this.shift), Op.Add].flat(),
      ...[local(index), constant(1 << 31), Op.And, Op.Or].flat(),
    ];
    const body = new Body();
    body.put(/* no locals */ 0, moved(0), op === Op.MemoryCopy ? moved(1) : local(1), local(2));
    body.put(Op.Prefix, op & 0xff, op === Op.MemoryCopy ? [0, 0] : [0], charge, Op.End);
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

/** The cart with the chip's memory, stack, cycles and watchdog, and with its lines for a trap to name. */
export function guard(
  wasm: Wasm,
  places: SourceLines,
  info: CartInfo,
  packed: PackedCart,
  isProfiled = false,
): Guarded {
  return new Guard(wasm, places, PAGE_BYTES - info.memoryBytes, packed, isProfiled).write(info);
}
