/** What wasm3's parser gets wrong: it keeps only three names of a function, and misreads segments. */
import { refuse } from "./refusal.ts";

const [EXPORT_SECTION, ELEMENT_SECTION, DATA_SECTION] = [7, 9, 11];
const HEADER_BYTES = 8;
const FUNCTION_EXPORT = 0;
const [PLAIN_SEGMENT, PASSIVE_FLAG] = [0, 1];

class Reader {
  constructor(
    private readonly wasm: Uint8Array,
    public at: number,
  ) {}

  number(): number {
    const byte = this.wasm[this.at++];
    return byte < 0x80 ? byte : byte - 0x80 + 0x80 * this.number();
  }

  bytes(): Uint8Array {
    const length = this.number();
    return this.wasm.subarray(this.at, (this.at += length));
  }
}

/** Calls `read` for each entry of a section of a valid module. */
function entries<T>(wasm: Uint8Array, section: number, read: (reader: Reader) => T): T[] {
  const reader = new Reader(wasm, HEADER_BYTES);
  while (reader.at < wasm.length) {
    const [id, length] = [reader.number(), reader.number()];
    if (id === section) return Array.from({ length: reader.number() }, () => read(reader));
    reader.at += length;
  }
  return [];
}

/** Each exported function's index, by its name. */
export function exportedFunctions(wasm: Uint8Array): Map<string, number> {
  const all = entries(wasm, EXPORT_SECTION, (reader): [string, number][] => {
    const [name, kind, index] = [reader.bytes(), reader.number(), reader.number()];
    return kind === FUNCTION_EXPORT ? [[Buffer.from(name).toString(), index]] : [];
  });
  return new Map(all.flat());
}

/** Reads up to a segment's contents. wasm3 knows only the plain kind, of Wasm 1.0. */
function checkSegment(reader: Reader, what: string): void {
  const flags = reader.number();
  if (flags & PASSIVE_FLAG) refuse("the cart", `it has a passive ${what} segment`);
  if (flags !== PLAIN_SEGMENT) refuse("the cart", `its ${what} segment is newer than Wasm 1.0`);
  // The address, as an opcode, its operand and `end`.
  for (let part = 0; part < 3; part++) reader.number();
}

export function checkSegments(wasm: Uint8Array): void {
  entries(wasm, ELEMENT_SECTION, (reader) => {
    checkSegment(reader, "element");
    for (let functions = reader.number(); functions > 0; functions--) reader.number();
  });
  entries(wasm, DATA_SECTION, (reader) => {
    checkSegment(reader, "data");
    reader.bytes();
  });
}
