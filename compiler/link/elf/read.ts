// Reads a 32-bit little-endian ELF file: a linked program, or an object that is still relocatable.

export const SectionType = { Bytes: 1, Symbols: 2, Names: 3, Zeros: 8, Relocations: 9 };
export const SectionFlag = { Written: 1, InMemory: 2, Code: 4 };
export const SymbolType = { Variable: 1, Function: 2, Section: 3, File: 4 };
export const Binding = { Local: 0, Global: 1, Weak: 2 };
export const SECTION_HEADER_BYTES = 40;
export const SYMBOL_BYTES = 16;
const RELOCATION_BYTES = 8;

export interface Section {
  name: string;
  type: number;
  flags: number;
  /** 0 in an object. */
  address: number;
  alignment: number;
  size: number;
  /** Empty if it is all zeros. */
  bytes: Buffer;
  relocations: Relocation[];
}

export interface ElfSymbol {
  name: string;
  /** Without the Thumb bit. In an object it counts from the start of the section. */
  address: number;
  size: number;
  type: number;
  binding: number;
  isDefined: boolean;
  /** A plain number has none. */
  section?: Section;
}

/** A place in a section that must hold a symbol's address, or the way there. */
export interface Relocation {
  offset: number;
  type: number;
  symbol: ElfSymbol;
}

export interface Elf {
  sections: Section[];
  symbols: ElfSymbol[];
}

/** Where each entry of a table begins. */
function entriesOf(tableBytes: number, entryBytes: number): number[] {
  const starts = [];
  for (let at = 0; at < tableBytes; at += entryBytes) starts.push(at);
  return starts;
}

const nameAt = (names: Buffer, at: number): string =>
  names.toString("utf8", at, names.indexOf(0, at));

export function readElf(file: Uint8Array): Elf {
  const elf = Buffer.from(file);
  const [headersAt, count] = [elf.readUInt32LE(32), elf.readUInt16LE(48)];
  const headers = entriesOf(count * SECTION_HEADER_BYTES, SECTION_HEADER_BYTES).map((at) =>
    entriesOf(SECTION_HEADER_BYTES, 4).map((word) => elf.readUInt32LE(headersAt + at + word)),
  );
  const [, , , , namesAt] = headers[elf.readUInt16LE(50)];
  const sections = headers.map((words) => {
    const [nameOffset, type, flags, address, offset, size, link, info, alignment] = words;
    const bytes = elf.subarray(offset, type === SectionType.Zeros ? offset : offset + size);
    const [name, relocations] = [nameAt(elf, namesAt + nameOffset), [] as Relocation[]];
    return { name, type, flags, address, size, link, info, alignment, bytes, relocations };
  });

  const table = sections.find(({ type }) => type === SectionType.Symbols);
  if (!table) throw new Error("The ELF file has no symbol table.");
  const { bytes } = table;
  const symbols = entriesOf(table.size, SYMBOL_BYTES).map((at): ElfSymbol => {
    const [value, index] = [bytes.readUInt32LE(at + 4), bytes.readUInt16LE(at + 14)];
    const type = bytes[at + 12] & 0xf;
    return {
      name: nameAt(sections[table.link].bytes, bytes.readUInt32LE(at)),
      address: type === SymbolType.Function ? value - (value % 2) : value,
      size: bytes.readUInt32LE(at + 8),
      type,
      binding: bytes[at + 12] >> 4,
      isDefined: index !== 0,
      section: index === 0 ? undefined : sections[index],
    };
  });

  for (const { type, bytes, info } of sections) {
    if (type !== SectionType.Relocations) continue;
    sections[info].relocations = entriesOf(bytes.length, RELOCATION_BYTES).map((at) => ({
      offset: bytes.readUInt32LE(at) - sections[info].address,
      type: bytes[at + 4],
      symbol: symbols[bytes.readUIntLE(at + 5, 3)],
    }));
  }
  return { sections, symbols };
}
