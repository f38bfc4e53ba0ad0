// As much of Wasm's binary format as it takes to walk a compiled cart and to write it again.

// prettier-ignore
export enum SectionId { Custom, Type, Import, Function, Table, Memory, Global, Export, Start, Element, Code, Data }

// prettier-ignore
export enum Op {
  Unreachable = 0x00, Block = 0x02, Loop = 0x03, If = 0x04, Else = 0x05, End = 0x0b, BranchIf = 0x0d,
  BranchTable = 0x0e, Return = 0x0f, Call = 0x10, CallIndirect = 0x11, LocalGet = 0x20, LocalSet = 0x21,
  GlobalGet = 0x23, GlobalSet = 0x24, Const = 0x41, ConstF32 = 0x43, ConstF64 = 0x44, LessThan = 0x48,
  Add = 0x6a, Subtract = 0x6b, Multiply = 0x6c, Or = 0x72, And = 0x71,
  Prefix = 0xfc, MemoryCopy = 0xfc0a, MemoryFill = 0xfc0b,
}
export const [I32, I64, F32, F64, NO_VALUE] = [0x7f, 0x7e, 0x7d, 0x7c, 0x40];
export const [FUNCTION_KIND, GLOBAL_KIND] = [0, 3];

export const isAccess = (op: number): boolean => op >= 0x28 && op <= 0x3e;
/** An integer's division or remainder, or a float's truncation to an integer that it may not fit. */
export const isRiskyArithmetic = (op: number): boolean =>
  [0x6d, 0x7f, 0xa8, 0xae].some((firstOfFour) => op >= firstOfFour && op < firstOfFour + 4);

export interface Instruction {
  op: number;
  /** Its offset in the module, and that of the next one. */
  at: number;
  end: number;
  /** Its unsigned immediates, such as a call's function or an access's alignment and offset. */
  operands: number[];
}

export interface WasmFunction {
  index: number;
  /** Its place in the module's list of types. */
  type: number;
  parameters: number[];
  results: number[];
  /** `module.name`, if it is imported. */
  imported?: string;
  locals: Uint8Array;
  code: Instruction[];
}

export interface Wasm {
  bytes: Uint8Array;
  /** Without the custom ones. */
  sections: Map<SectionId, Reader>;
  functions: WasmFunction[];
  globals: { type: number; isMutable: boolean }[];
  exports: { name: string; kind: number; index: number }[];
  start?: number;
}

export class Reader {
  constructor(
    readonly bytes: Uint8Array,
    public at: number,
    readonly end: number,
  ) {}

  copy(): Reader {
    return new Reader(this.bytes, this.at, this.end);
  }

  byte(): number {
    return this.bytes[this.at++];
  }

  /** It also steps over a signed number. */
  number(): number {
    let value = 0;
    for (let scale = 1, byte = 0x80; byte & 0x80; scale *= 0x80) {
      byte = this.byte();
      value += (byte & 0x7f) * scale;
    }
    return value;
  }

  take(count: number = this.end - this.at): Uint8Array {
    return this.bytes.subarray(this.at, (this.at += count));
  }

  name(): string {
    return new TextDecoder().decode(this.take(this.number()));
  }

  list<T>(item: (reader: Reader) => T): T[] {
    return Array.from({ length: this.number() }, () => item(this));
  }

  instruction(): Instruction {
    const { at } = this;
    let op = this.byte();
    if (op === Op.Prefix) op = (op << 8) | this.number();
    if (op === Op.ConstF32 || op === Op.ConstF64) this.take(op === Op.ConstF32 ? 4 : 8);
    const count = op === Op.BranchTable ? this.number() + 1 : immediatesOf(op);
    const operands: number[] = [];
    while (operands.length < count) operands.push(this.number());
    return { op, at, operands, end: this.at };
  }

  expression(): Instruction[] {
    const code = [this.instruction()];
    while (code.at(-1)!.op !== Op.End) code.push(this.instruction());
    return code;
  }
}

function immediatesOf(op: number): number {
  if (isAccess(op) || [0x11, 0x13, 0x1c, 0xfc08, 0xfc0a, 0xfc0c, 0xfc0e].includes(op)) return 2;
  const hasOne =
    [0x02, 0x03, 0x04, 0x0c, 0x0d, 0x10, 0x12, 0x3f, 0x40, 0x41, 0x42, 0xd0, 0xd2].includes(op) ||
    (op >= 0x20 && op <= 0x26) ||
    op > 0xfc08;
  return hasOne ? 1 : 0;
}

const readBefore = new WeakMap<Uint8Array, Wasm>();

export function readWasm(bytes: Uint8Array): Wasm {
  if (!readBefore.has(bytes)) readBefore.set(bytes, readModule(bytes));
  return readBefore.get(bytes)!;
}

function readModule(bytes: Uint8Array): Wasm {
  const sections = new Map<SectionId, Reader>();
  for (const file = new Reader(bytes, 8, bytes.length); file.at < file.end;) {
    const [id, size] = [file.byte(), file.number()];
    if (id !== SectionId.Custom) sections.set(id, new Reader(bytes, file.at, file.at + size));
    file.take(size);
  }
  const listIn = <T>(id: SectionId, item: (reader: Reader) => T): T[] =>
    sections.get(id)?.copy().list(item) ?? [];

  const types = listIn(SectionId.Type, (reader) => {
    reader.byte();
    return { parameters: reader.list((r) => r.byte()), results: reader.list((r) => r.byte()) };
  }).map((signature, type) => ({ ...signature, type }));
  const imports = listIn(SectionId.Import, (reader) => {
    const imported = `${reader.name()}.${reader.name()}`;
    const [kind, type] = [reader.byte(), reader.number()];
    if (kind === GLOBAL_KIND) reader.byte();
    const isFunction = kind === FUNCTION_KIND;
    return isFunction ? [{ ...types[type], imported, locals: new Uint8Array(), code: [] }] : [];
  });
  const ownTypes = listIn(SectionId.Function, (reader) => types[reader.number()]);
  const own = listIn(SectionId.Code, readBody).map((body, at) => ({ ...ownTypes[at], ...body }));
  return {
    bytes,
    sections,
    functions: [...imports.flat(), ...own].map((found, index) => ({ ...found, index })),
    globals: listIn(SectionId.Global, (reader) => {
      const global = { type: reader.byte(), isMutable: reader.byte() === 1 };
      reader.expression();
      return global;
    }),
    exports: listIn(SectionId.Export, (r) => ({
      name: r.name(),
      kind: r.byte(),
      index: r.number(),
    })),
    start: sections.get(SectionId.Start)?.copy().number(),
  };
}

function readBody(reader: Reader): Pick<WasmFunction, "locals" | "code"> {
  const end = reader.number() + reader.at;
  const start = reader.at;
  reader.list(() => [reader.number(), reader.byte()]);
  const locals = reader.bytes.subarray(start, reader.at);
  const code: Instruction[] = [];
  while (reader.at < end) code.push(reader.instruction());
  return { locals, code };
}
