// Lays the machine code of a cart's links end to end. compiler/pack/chains.ts chose them.
import type { Chain } from "../pack/chains.ts";
import type { Objects } from "./catalogue.ts";
import { Binding, type ElfSymbol, type Section, SectionFlag, SectionType } from "./elf/read.ts";
import { SymbolType } from "./elf/read.ts";
import { RelocationType } from "./relocations.ts";

/** What a link jumps to when it is done. Nothing defines it. */
export const NEXT_LINK = "next_link";
const JUMP_BYTES = 4;

/** A link's last jump is not needed, if it is to the code that follows anyway. */
function sizeInChain({ size, relocations }: Section): number {
  const last = relocations.find(({ offset }) => offset === size - JUMP_BYTES);
  return last?.symbol.name === NEXT_LINK && last.type === RelocationType.Jump ? last.offset : size;
}

/** The catalogue's objects, and one more that has a function for each chain. */
export function withChains(objects: Objects, chains: readonly Chain[]): Objects {
  if (chains.length === 0) return objects;
  const sections = new Map(objects.get("interpreter")!.symbols.map((it) => [it.name, it.section!]));
  const flags = SectionFlag.InMemory | SectionFlag.Code;
  const joined: Section = {
    ...{ name: ".text", type: SectionType.Bytes, flags, address: 0, alignment: 2 },
    ...{ size: 0, bytes: Buffer.alloc(0), relocations: [] },
  };
  const symbolAt = (address: number, name: string, binding: number): ElfSymbol => {
    const [size, type] = [joined.size - address, SymbolType.Function];
    return { name, address, size, type, binding, isDefined: true, section: joined };
  };
  const append = (link: Section): void => {
    const [start, size] = [joined.size, sizeInChain(link)];
    joined.bytes = Buffer.concat([joined.bytes, link.bytes.subarray(0, size)]);
    joined.size += size;
    for (const { offset, type, symbol } of link.relocations.filter((it) => it.offset < size)) {
      const isNext = symbol.name === NEXT_LINK;
      const target = isNext ? symbolAt(joined.size, NEXT_LINK, Binding.Local) : symbol;
      joined.relocations.push({ offset: start + offset, type, symbol: target });
    }
  };
  // Two carts with the same code share theirs.
  const distinct = new Map(chains.map(({ name, links }) => [name, links]));
  const symbols = [...distinct].map(([name, links]) => {
    const start = joined.size;
    for (const link of links) append(sections.get(link)!);
    return symbolAt(start, name, Binding.Global);
  });
  return new Map([...objects, ["chains", { sections: [joined], symbols }]]);
}
