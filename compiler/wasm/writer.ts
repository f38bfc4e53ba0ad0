import { type CartInfo, globalExport, type GlobalType, INFO_SECTION } from "../cart-info.ts";
import { F32, F64, GLOBAL_KIND, I32, I64, Op, SectionId, type Wasm } from "./reader.ts";

const HEADER_BYTES = 8;
/** A module's sections stand in this order. 12 is the count of data segments. */
const ORDER = [1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 10, 11];
const GLOBAL_TYPES: Record<number, GlobalType | undefined> = {
  [I32]: "i32",
  [I64]: "i64",
  [F32]: "f32",
  [F64]: "f64",
};

export function unsigned(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...unsigned(value >>> 7)];
}

export function signed(value: number): number[] {
  const isLast = value >= -0x40 && value < 0x40;
  return isLast ? [value & 0x7f] : [(value & 0x7f) | 0x80, ...signed(value >> 7)];
}

/** `flat` takes many times as long. */
export const joined = (parts: (number | number[])[]): number[] => ([] as number[]).concat(...parts);

export const sized = (bytes: ArrayLike<number>): number[] =>
  unsigned(bytes.length).concat(Array.from(bytes));

export function customSection(name: string, contents: Uint8Array): Uint8Array {
  const title = sized(Buffer.from(name));
  const front = [SectionId.Custom, unsigned(title.length + contents.length), title];
  return Buffer.concat([Uint8Array.from(joined(front)), contents]);
}

/** A module with some sections changed, and without its custom ones. */
export class WasmWriter {
  readonly sections: Map<SectionId, number[]>;
  private readonly counts = new Map<SectionId, { count: number; items: number[] }>();

  constructor(private readonly wasm: Wasm) {
    this.sections = new Map([...wasm.sections].map(([id, body]) => [id, [...body.copy().take()]]));
  }

  /** Adds to a section that is a list, and gives the item's place in it. */
  append(id: SectionId, item: number[]): number {
    const old = this.wasm.sections.get(id)?.copy();
    const list = this.counts.get(id) ?? {
      count: old?.number() ?? 0,
      items: [...(old?.take() ?? [])],
    };
    list.items.push(...item);
    this.counts.set(id, list);
    this.sections.set(id, [...unsigned(++list.count), ...list.items]);
    return list.count - 1;
  }

  /** Empties a section that is a list, for `append` to fill again. */
  clear(id: SectionId): void {
    this.counts.set(id, { count: 0, items: [] });
  }

  export(name: string, kind: number, index: number): void {
    this.append(SectionId.Export, [...sized(Buffer.from(name)), kind, ...unsigned(index)]);
  }

  /** Adds an i32 global that begins at 0, and gives its index. */
  addCounter(): number {
    return this.append(SectionId.Global, [I32, 1, Op.Const, 0, Op.End]);
  }

  /** A top-level `let` is a global, which a snapshot has to reach. */
  exportGlobals(): void {
    let word = 0;
    this.wasm.globals.forEach(({ type, isMutable }, index) => {
      const name = GLOBAL_TYPES[type];
      if (isMutable && name) this.export(globalExport(word, name), GLOBAL_KIND, index);
      word += name?.endsWith("64") ? 2 : 1;
    });
  }

  /** Where a section's contents will begin, once those before it and its own are final. */
  offsetOf(id: SectionId): number {
    const through = this.bytesOf(ORDER.slice(0, ORDER.indexOf(id) + 1));
    return through.length - this.sections.get(id)!.length;
  }

  /** The module as it stands. `finish` also adds what a host needs to know. */
  get bytes(): Uint8Array {
    return Uint8Array.from(this.bytesOf(ORDER));
  }

  finish(info: CartInfo): Uint8Array<ArrayBuffer> {
    const described = customSection(INFO_SECTION, Buffer.from(JSON.stringify(info)));
    return new Uint8Array(Buffer.concat([this.bytes, described]));
  }

  private bytesOf(ids: SectionId[]): number[] {
    const present = ids.filter((id) => this.sections.has(id));
    const sections = present.flatMap((id) => [id, sized(this.sections.get(id)!)]);
    return joined([...this.wasm.bytes.subarray(0, HEADER_BYTES), ...sections]);
  }
}
