import { type ElfSymbol, readElf } from "./elf/read.ts";

export type { ElfSymbol };

export function hex(value: number): string {
  return `0x${(value >>> 0).toString(16).padStart(8, "0")}`;
}

/** The symbol table of a 32-bit little-endian ELF file. */
export class Symbols {
  readonly all: readonly ElfSymbol[];
  private readonly byName = new Map<string, ElfSymbol>();
  private readonly byAddress = new Map<number, ElfSymbol | undefined>();

  constructor(elf: Uint8Array) {
    this.all = readElf(elf).symbols;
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
