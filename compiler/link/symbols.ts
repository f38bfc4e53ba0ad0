export interface ElfSymbol {
  name: string;
  /** Without the Thumb bit. */
  address: number;
  size: number;
}

const SECTION_HEADER_BYTES = 40;
const SYMBOL_BYTES = 16;
const SHT_SYMTAB = 2;
const STT_FUNC = 2;

function readSymbols(elf: Buffer): ElfSymbol[] {
  const sections = Array.from({ length: elf.readUInt16LE(48) }, (_, index) => {
    const header = elf.readUInt32LE(32) + index * SECTION_HEADER_BYTES;
    const [type, offset, size, link] = [4, 16, 20, 24].map((at) => elf.readUInt32LE(header + at));
    return { type, link, bytes: elf.subarray(offset, offset + size) };
  });
  const table = sections.find((section) => section.type === SHT_SYMTAB);
  if (!table) throw new Error("The ELF file has no symbol table.");
  const names = sections[table.link].bytes;
  return Array.from({ length: table.bytes.length / SYMBOL_BYTES }, (_, index) => {
    const entry = table.bytes.subarray(index * SYMBOL_BYTES);
    const [nameAt, value, size] = [0, 4, 8].map((at) => entry.readUInt32LE(at));
    const isFunction = (entry[12] & 0xf) === STT_FUNC;
    const name = names.toString("utf8", nameAt, names.indexOf(0, nameAt));
    return { name, address: isFunction ? value - (value % 2) : value, size };
  });
}

export function hex(value: number): string {
  return `0x${(value >>> 0).toString(16).padStart(8, "0")}`;
}

/** The symbol table of a 32-bit little-endian ELF file. */
export class Symbols {
  readonly all: readonly ElfSymbol[];
  private readonly byName = new Map<string, ElfSymbol>();
  private readonly byAddress = new Map<number, ElfSymbol | undefined>();

  constructor(elf: Uint8Array) {
    this.all = readSymbols(Buffer.from(elf));
    for (const symbol of [...this.all].reverse()) this.byName.set(symbol.name, symbol);
  }

  get(name: string): ElfSymbol {
    const symbol = this.byName.get(name);
    if (!symbol) throw new Error(`The image has no symbol "${name}".`);
    return symbol;
  }

  has(name: string): boolean {
    return this.byName.has(name);
  }

  address(name: string): number {
    return this.get(name).address;
  }

  /** The function or variable that covers an address. */
  at(address: number): ElfSymbol | undefined {
    if (!this.byAddress.has(address)) {
      const covers = (symbol: ElfSymbol): boolean =>
        address >= symbol.address && address < symbol.address + symbol.size;
      this.byAddress.set(address, this.all.find(covers));
    }
    return this.byAddress.get(address);
  }
}
