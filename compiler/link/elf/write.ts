// Writes an image as an ELF file, for debuggers and programmers.
import { Binding, type ElfSymbol, SECTION_HEADER_BYTES, SectionFlag } from "./read.ts";
import { type Section, SectionType, SYMBOL_BYTES, SymbolType } from "./read.ts";

export interface OutputSection extends Pick<
  Section,
  "name" | "type" | "flags" | "address" | "size"
> {
  bytes: Uint8Array;
  /** Where its bytes lie in flash, if they do. */
  loadAddress?: number;
}

export type OutputSymbol = Pick<ElfSymbol, "name" | "address" | "size" | "type" | "binding">;

const FILE_HEADER_BYTES = 52;
const SEGMENT_HEADER_BYTES = 32;
/** 32 bits, little-endian, version 1. */
const IDENTITY = Buffer.from("\x7fELF\x01\x01\x01".padEnd(16, "\0"), "latin1");
const [EXECUTABLE, ARM, VERSION, EABI_5_SOFT_FLOAT] = [2, 40, 1, 0x05000200];
const [LOADED, READ_AND_RUN, NO_SECTION] = [1, 5, 0xfff1];

const words = (...values: number[]): Buffer => Buffer.from(Uint32Array.from(values).buffer);
const halves = (...values: number[]): Buffer => Buffer.from(Uint16Array.from(values).buffer);
const padded = (bytes: Uint8Array): Buffer => Buffer.concat([bytes], (bytes.length + 3) & ~3);

/** Symbols and sections share one table of names. */
class Names {
  text = "\0";

  add(name: string): number {
    const at = this.text.length;
    this.text += `${name}\0`;
    return at;
  }
}

function symbolTable(symbols: OutputSymbol[], sections: OutputSection[], names: Names): Buffer {
  const table = Buffer.alloc((symbols.length + 1) * SYMBOL_BYTES);
  symbols.forEach(({ name, address, size, type, binding }, index) => {
    const section = sections.findIndex(
      (it) =>
        it.flags & SectionFlag.InMemory && address >= it.address && address < it.address + it.size,
    );
    const at = (index + 1) * SYMBOL_BYTES;
    table.writeUInt32LE(names.add(name), at);
    table.writeUInt32LE(address + Number(type === SymbolType.Function), at + 4);
    table.writeUInt32LE(size, at + 8);
    table[at + 12] = (binding << 4) | type;
    table.writeUInt16LE(section < 0 ? NO_SECTION : section + 1, at + 14);
  });
  return table;
}

export function writeElf(
  contents: OutputSection[],
  symbols: OutputSymbol[],
  entry: number,
): Buffer {
  const names = new Names();
  const locals = symbols.filter(({ binding }) => binding === Binding.Local);
  const globals = symbols.filter(({ binding }) => binding !== Binding.Local);
  const table = symbolTable([...locals, ...globals], contents, names);
  const namesAt = [...contents.map(({ name }) => name), ".symtab", ".strtab"].map((name) =>
    names.add(name),
  );
  const extra = (type: number, bytes: Buffer): OutputSection => {
    return { name: "", type, flags: 0, address: 0, size: bytes.length, bytes };
  };
  const sections = [
    ...contents,
    extra(SectionType.Symbols, table),
    extra(SectionType.Names, Buffer.from(names.text)),
  ];

  const segmentCount = sections.filter(({ loadAddress }) => loadAddress !== undefined).length;
  const [segments, headers]: Buffer[][] = [[], [Buffer.alloc(SECTION_HEADER_BYTES)]];
  let offset = FILE_HEADER_BYTES + segmentCount * SEGMENT_HEADER_BYTES;
  const bodies = sections.map(({ type, flags, address, size, bytes, loadAddress }, index) => {
    const [link, info, entryBytes] =
      type === SectionType.Symbols ? [sections.length, locals.length + 1, SYMBOL_BYTES] : [0, 0, 0];
    headers.push(
      words(namesAt[index], type, flags, address, offset, size, link, info, 1, entryBytes),
    );
    if (loadAddress !== undefined)
      segments.push(words(LOADED, offset, address, loadAddress, size, size, READ_AND_RUN, 1));
    const body = padded(bytes);
    offset += body.length;
    return body;
  });
  return Buffer.concat([
    IDENTITY,
    halves(EXECUTABLE, ARM),
    words(VERSION, entry, FILE_HEADER_BYTES, offset, EABI_5_SOFT_FLOAT),
    halves(FILE_HEADER_BYTES, SEGMENT_HEADER_BYTES, segmentCount),
    halves(SECTION_HEADER_BYTES, headers.length, sections.length),
    ...segments,
    ...bodies,
    ...headers,
  ]);
}
