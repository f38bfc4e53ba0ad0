// Most operations end in a jump of two bytes, which reaches 2 KB either way.
import { type ElfSymbol, type Section, SectionFlag, SectionType } from "./elf/read.ts";
import { RelocationType, SHORT_JUMP_REACH } from "./relocations.ts";

const JUMP_BYTES = 4;

export const shortTargetsOf = ({ relocations }: Section): ElfSymbol[] =>
  relocations.filter(({ type }) => type === RelocationType.ShortJump).map(({ symbol }) => symbol);

/** With the most padding that it can need. */
const roomFor = ({ size, alignment }: Section): number => size + Math.max(0, alignment - 2);

/** Puts the targets of short jumps in the middle of the code that jumps to them. */
export function orderedForShortJumps(sections: Section[]): Section[] {
  const targets = new Set(sections.flatMap(shortTargetsOf).map(({ section }) => section!));
  const others = sections.filter((section) => !targets.has(section));
  const jumping = others.filter((section) => shortTargetsOf(section).length > 0);
  let room = [...targets].reduce((left, section) => left - roomFor(section), SHORT_JUMP_REACH);
  const before = jumping.filter((section) => (room -= roomFor(section)) >= 0);
  const rest = others.filter((section) => !jumping.includes(section));
  // Sorted so, they need the least padding.
  rest.sort((a, b) => b.alignment - a.alignment);
  return [...before, ...targets, ...jumping.slice(before.length), ...rest];
}

/** A long jump to the symbol, for short ones that cannot reach it themselves. */
export function steppingStoneTo(symbol: ElfSymbol): Section {
  return {
    name: ".text",
    type: SectionType.Bytes,
    flags: SectionFlag.InMemory | SectionFlag.Code,
    address: 0,
    alignment: 2,
    size: JUMP_BYTES,
    bytes: Buffer.alloc(JUMP_BYTES),
    relocations: [{ offset: 0, type: RelocationType.Jump, symbol }],
  };
}
