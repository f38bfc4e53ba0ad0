// Adds relocatable code to a core that is linked already. It takes only the sections that are
// reached, from the core or from what is asked for. A weak reference reaches nothing.
import type { Catalogue } from "./catalogue.ts";
import { Binding, type ElfSymbol, type Relocation, type Section } from "./elf/read.ts";
import { SectionFlag, SectionType, SymbolType } from "./elf/read.ts";
import { type OutputSection, type OutputSymbol, writeElf } from "./elf/write.ts";
import { PC_AHEAD, relocate, RelocationType, SHORT_JUMP_REACH } from "./relocations.ts";
import { orderedForShortJumps, shortTargetsOf, steppingStoneTo } from "./short-jumps.ts";

/** Where a section belongs. Start-up clears "zeros", copies "data" from flash, and leaves "kept" alone. */
export type Region = "flash" | "zeros" | "data" | "kept";

export interface Linked {
  /** All of flash from its start. What nothing fills is as if erased. */
  bin: Buffer;
  elf: Buffer;
}

const ERASED = 0xff;

export const aligned = (address: number, unit = 4): number => Math.ceil(address / unit) * unit;

function regionOf({ name, type, flags }: Section): Region {
  if (name === ".noinit") return "kept";
  if (type === SectionType.Zeros) return "zeros";
  return name === ".ram_code" || flags & SectionFlag.Written ? "data" : "flash";
}

const isInMemory = ({ flags }: Section): boolean => (flags & SectionFlag.InMemory) !== 0;
const isDebugging = ({ name }: Section): boolean => name.startsWith(".debug");
const isListed = ({ name, type }: ElfSymbol): boolean => name !== "" && type < SymbolType.Section;

export class Linker {
  /** The first free addresses. */
  flashEnd: number;
  ramEnd: number;
  private readonly globals = new Map<string, ElfSymbol>();
  private readonly objectOf = new Map<Section, string>();
  private readonly taken = new Set<Section>();
  /** For each placed section, what to add to its symbols. The core's are right already. */
  private readonly bases = new Map<Section, number>();
  private readonly steppingStones = new Map<Relocation, number>();
  private readonly outputs: { output: OutputSection; sections: Section[] }[] = [];
  private readonly added: OutputSymbol[] = [];

  constructor(private readonly catalogue: Catalogue) {
    const { core, objects } = catalogue;
    for (const [name, { sections }] of objects)
      sections.forEach((it) => this.objectOf.set(it, name));
    for (const symbol of [core, ...objects.values()].flatMap(({ symbols }) => symbols)) {
      if (symbol.isDefined && symbol.binding !== Binding.Local && !this.globals.has(symbol.name))
        this.globals.set(symbol.name, symbol);
    }
    core.sections.forEach((section) => this.bases.set(section, 0));
    core.sections.filter(isInMemory).forEach((section) => this.follow(section));
    this.flashEnd = this.addressOf("core_flash_end");
    this.ramEnd = this.addressOf("core_ram_end");
  }

  /** Takes a function or a variable, and all that it needs. */
  take(name: string): void {
    this.takeSection(this.symbolNamed(name).section);
  }

  /** Takes the functions that an object offers as OPTIONAL. */
  takeHooksOf(object: string): void {
    for (const { binding, section } of this.catalogue.objects.get(object)!.symbols)
      if (binding === Binding.Weak) this.takeSection(section);
  }

  /** What has been taken for a region, in bytes by object. */
  bytesIn(region: Region): Map<string, number> {
    const bytes = new Map<string, number>();
    for (const section of this.takenFor(region)) {
      const object = this.objectOf.get(section)!;
      bytes.set(object, (bytes.get(object) ?? 0) + section.size);
    }
    return bytes;
  }

  /** Gives addresses to all that has been taken. Nothing can be taken afterwards. */
  place(): void {
    this.flashEnd = this.placeAll(
      ".linked",
      orderedForShortJumps(this.takenFor("flash")),
      this.flashEnd,
      this.flashEnd,
    );
    this.ramEnd = this.placeAll(".linked_bss", this.takenFor("zeros"), this.ramEnd);
    this.define("bss_end", this.ramEnd);
    this.define("piece_data_start", this.ramEnd);
    this.define("piece_data_image", this.flashEnd);
    const dataEnd = this.placeAll(
      ".linked_data",
      this.takenFor("data"),
      this.ramEnd,
      this.flashEnd,
    );
    this.define("piece_data_end", dataEnd);
    this.flashEnd += dataEnd - this.ramEnd;
    this.ramEnd = this.placeAll(".linked_noinit", this.takenFor("kept"), dataEnd);
  }

  /** A function's has the Thumb bit. */
  addressOf(name: string): number {
    return this.valueOf(this.symbolNamed(name))!;
  }

  define(name: string, address: number, size = 0): void {
    const type = size > 0 ? SymbolType.Variable : 0;
    const symbol = { name, address, size, type, binding: Binding.Global, isDefined: true };
    this.globals.set(name, symbol);
    this.added.push(symbol);
  }

  /** Puts bytes into flash, by default at its free end, and gives their address. */
  append(name: string, bytes: Uint8Array, address = this.flashEnd): number {
    this.define(name, address, bytes.length);
    const size = aligned(bytes.length);
    const [type, flags] = [SectionType.Bytes, SectionFlag.InMemory];
    const output = { name: `.${name}`, type, flags, address, size, loadAddress: address };
    this.outputs.push({ output: { ...output, bytes: Buffer.concat([bytes], size) }, sections: [] });
    if (address === this.flashEnd) this.flashEnd += size;
    return address;
  }

  /** Changes bytes of the core. */
  patch(address: number, bytes: Uint8Array): void {
    const section = this.catalogue.core.sections.find(
      (it) => isInMemory(it) && address >= it.address && address < it.address + it.size,
    )!;
    section.bytes.set(bytes, address - section.address);
  }

  finish(): Linked {
    const { core, objects } = this.catalogue;
    const linked = this.outputs.map(({ output, sections }) => {
      for (const section of sections)
        output.bytes.set(this.relocated(section), this.bases.get(section)! - output.address);
      return output;
    });
    const contents = [...this.coreSections(), ...linked].filter(({ size }) => size > 0);
    const loaded = contents.filter(({ loadAddress }) => loadAddress !== undefined);
    const start = Math.min(...loaded.map(({ loadAddress }) => loadAddress!));
    const end = Math.max(...loaded.map(({ loadAddress, size }) => loadAddress! + size));
    const bin = Buffer.alloc(end - start, ERASED);
    for (const { bytes, loadAddress } of loaded) bin.set(bytes, loadAddress! - start);

    const symbols = [core, ...objects.values()]
      .flatMap((object) => object.symbols)
      .filter((it) => it.isDefined && isListed(it) && (!it.section || this.bases.has(it.section)))
      .map((it) => ({ ...it, address: it.address + (this.bases.get(it.section!) ?? 0) }));
    const sections = [...contents, ...this.debuggingSections()];
    return { bin, elf: writeElf(sections, [...symbols, ...this.added], bin.readUInt32LE(4)) };
  }

  private symbolNamed(name: string): ElfSymbol {
    const symbol = this.globals.get(name);
    if (!symbol) throw new Error(`Nothing in prebuilt/ defines ${name}. Try \`npm run console\`.`);
    return symbol;
  }

  private takeSection(section?: Section): void {
    if (!section || !this.objectOf.has(section) || this.taken.has(section)) return;
    this.taken.add(section);
    this.follow(section);
  }

  private follow({ relocations }: Section): void {
    for (const { symbol } of relocations) {
      if (symbol.binding === Binding.Local) this.takeSection(symbol.section);
      else if (symbol.isDefined || symbol.binding !== Binding.Weak)
        this.takeSection(this.globals.get(symbol.name)?.section);
    }
  }

  private takenFor(region: Region): Section[] {
    return [...this.taken].filter((section) => regionOf(section) === region);
  }

  /** Makes one section of many, and gives its end. */
  private placeAll(name: string, wanted: Section[], address: number, loadAddress?: number): number {
    const sections: Section[] = [];
    let end = address;
    const put = (section: Section): number => {
      const base = aligned(end, section.alignment || 1);
      this.bases.set(section, base);
      sections.push(section);
      end = base + section.size;
      return base;
    };
    const stones = new Map<ElfSymbol, number>();
    for (const section of wanted) {
      const targets = shortTargetsOf(section);
      const last = end + section.size + (targets.length + 1) * PC_AHEAD;
      for (const target of targets) {
        const nearest = stones.get(target) ?? this.bases.get(target.section!) ?? last;
        if (last - nearest > SHORT_JUMP_REACH) stones.set(target, put(steppingStoneTo(target)));
      }
      for (const relocation of section.relocations) {
        if (relocation.type === RelocationType.ShortJump && stones.has(relocation.symbol))
          this.steppingStones.set(relocation, stones.get(relocation.symbol)!);
      }
      put(section);
    }
    const size = aligned(end) - address;
    const isLoaded = loadAddress !== undefined;
    const type = isLoaded ? SectionType.Bytes : SectionType.Zeros;
    const flags = SectionFlag.InMemory | (isLoaded ? SectionFlag.Code : SectionFlag.Written);
    const output = {
      name,
      type,
      flags,
      address,
      size,
      loadAddress,
      bytes: Buffer.alloc(isLoaded ? size : 0),
    };
    this.outputs.push({ output, sections: isLoaded ? sections : [] });
    return address + size;
  }

  /** Nothing, if it has not been taken. */
  private valueOf(symbol: ElfSymbol): number | undefined {
    const base = symbol.section ? this.bases.get(symbol.section) : 0;
    if (base === undefined) return undefined;
    return base + symbol.address + Number(symbol.type === SymbolType.Function);
  }

  private targetOf(relocation: Relocation): number | undefined {
    const { symbol } = relocation;
    if (symbol.binding === Binding.Weak && !this.globals.has(symbol.name)) return undefined;
    const definition = symbol.binding === Binding.Local ? symbol : this.symbolNamed(symbol.name);
    return this.steppingStones.get(relocation) ?? this.valueOf(definition);
  }

  private relocated(section: Section, relocations = section.relocations): Buffer {
    const bytes = Buffer.from(section.bytes);
    const address = section.address + this.bases.get(section)!;
    for (const relocation of relocations)
      relocate(bytes, address, relocation, this.targetOf(relocation));
    return bytes;
  }

  private coreSections(): OutputSection[] {
    return this.catalogue.core.sections.filter(isInMemory).map((section) => {
      const open = section.relocations.filter(
        ({ symbol }) => !symbol.isDefined && symbol.name !== "",
      );
      const place = section.name === ".data" ? this.addressOf("data_image") : section.address;
      const loadAddress = section.type === SectionType.Zeros ? undefined : place;
      return { ...section, bytes: this.relocated(section, open), loadAddress };
    });
  }

  /** The source lines of the core, and then those of each object that is used. */
  private debuggingSections(): OutputSection[] {
    const { core, objects } = this.catalogue;
    const used = [...objects.values()].filter(({ sections }) =>
      sections.some((it) => this.taken.has(it)),
    );
    const byName = new Map<string, Section[]>();
    for (const section of [core, ...used].flatMap(({ sections }) => sections.filter(isDebugging))) {
      const earlier = byName.get(section.name) ?? [];
      this.bases.set(
        section,
        earlier.reduce((sum, { size }) => sum + size, 0),
      );
      byName.set(section.name, [...earlier, section]);
    }
    return [...byName].map(([name, sections]) => {
      const bytes = Buffer.concat(sections.map((section) => this.relocated(section)));
      return { name, type: SectionType.Bytes, flags: 0, address: 0, size: bytes.length, bytes };
    });
  }
}
