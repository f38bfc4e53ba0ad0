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

function entriesOf(table: Buffer, bytes: number, count = table.length / bytes): Buffer[] {
  return Array.from({ length: count }, (_, index) => table.subarray(index * bytes));
}

const nameAt = (names: Buffer, at: number): string =>
  names.toString("utf8", at, names.indexOf(0, at));

export function readElf(file: Uint8Array): Elf {
  const elf = Buffer.from(file);
  const [headersAt, count] = [elf.readUInt32LE(32), elf.readUInt16LE(48)];
  const headers = entriesOf(elf.subarray(headersAt), SECTION_HEADER_BYTES, count).map((header) => {
    const words = entriesOf(header, 4, 9).map((word) => word.readUInt32LE());
    const [name, type, flags, address, offset, size, link, info, alignment] = words;
    const bytes = elf.subarray(offset, type === SectionType.Zeros ? offset : offset + size);
    return { name, link, info, fields: { type, flags, address, size, alignment, bytes } };
  });
  const sectionNames = headers[elf.readUInt16LE(50)].fields.bytes;
  const sections = headers.map(({ name, fields }): Section => {
    return { ...fields, name: nameAt(sectionNames, name), relocations: [] };
  });

  const table = headers.find(({ fields }) => fields.type === SectionType.Symbols);
  if (!table) throw new Error("The ELF file has no symbol table.");
  const symbols = entriesOf(table.fields.bytes, SYMBOL_BYTES).map((entry): ElfSymbol => {
    const [value, type, index] = [entry.readUInt32LE(4), entry[12] & 0xf, entry.readUInt16LE(14)];
    return {
      name: nameAt(sections[table.link].bytes, entry.readUInt32LE()),
      address: type === SymbolType.Function ? value - (value % 2) : value,
      size: entry.readUInt32LE(8),
      type,
      binding: entry[12] >> 4,
      isDefined: index !== 0,
      section: index === 0 ? undefined : sections[index],
    };
  });

  for (const { fields, info } of headers) {
    if (fields.type !== SectionType.Relocations) continue;
    sections[info].relocations = entriesOf(fields.bytes, RELOCATION_BYTES).map((entry) => ({
      offset: entry.readUInt32LE() - sections[info].address,
      type: entry[4],
      symbol: symbols[entry.readUIntLE(5, 3)],
    }));
  }
  return { sections, symbols };
}
