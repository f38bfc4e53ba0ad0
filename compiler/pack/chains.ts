/**
 * Spends flash on a cart's hottest code. Its instructions become links, whose machine code the
 * linker lays end to end, so that one runs into the next with no dispatch between them.
 */
import { createHash } from "node:crypto";
import { LINKS } from "../operations/links.ts";
import { HOT } from "../passes/heat.ts";
import { price } from "./costs.ts";
import { type Cover, type Coverer, type Use, coverer } from "./cover.ts";
import { BOUNDLESS } from "./dictionary.ts";
import { type Item, type Run, leaves } from "./lower.ts";
import { nameInC } from "./operation.ts";

/** Goes back to the dispatch, after a link that no other follows. */
export const END_CHAIN = "op_EndChain__link";

/** Links in a row, which an opcode of their own begins. The last may run into the next chain. */
export interface Chain {
  name: string;
  links: string[];
}

let coverWithLinks: Coverer | undefined;

/** Time alone counts here. */
export function chainCover(run: Run): Cover {
  return (coverWithLinks ??= coverer(LINKS, () => 1))(run, BOUNDLESS);
}

/** Cuts a run wherever it passes between code that could be chained and code that could not. */
function cut(run: Run): Run[] {
  const parts: Run[] = [];
  for (const item of run.items) {
    const isChained = item.count >= HOT && chainCover({ ...run, items: [item] }).cost < Infinity;
    if (parts.at(-1)?.isChained !== isChained)
      parts.push({ ...run, labels: [], items: [], isChained });
    parts.at(-1)!.items.push(item);
  }
  parts[0].labels = run.labels;
  return parts;
}

const meanCount = (items: Item[]): number =>
  items.reduce((sum, { count }) => sum + count, 0) / items.length;

/** The same code, with as much of the hottest marked for chains as fits so many bytes and opcodes. */
export function markChains(runs: Run[], spareBytes: number, spareOpcodes: number): Run[] {
  const parts = runs.map(cut);
  const wanted = parts.flat().filter(({ isChained }) => isChained);
  for (const run of wanted.sort((a, b) => meanCount(b.items) - meanCount(a.items))) {
    const bytes = chainCover(run)
      .path()
      .reduce((sum, use) => sum + price(use.operation), 0);
    run.isChained = bytes <= spareBytes && spareOpcodes-- > 0;
    if (run.isChained) spareBytes -= bytes;
  }
  return parts.flatMap((some, at) => (some.some(({ isChained }) => isChained) ? some : runs[at]));
}

/** In the order of the code, by their first instructions. No other cart's have the same names. */
export function chainsOf(instructions: readonly Use[]): Map<Use, Chain> {
  const chains = new Map<Use, Chain>();
  let links: string[] = [];
  instructions.forEach((instruction, at) => {
    const { run, start, operation, items } = instruction;
    if (!run.isChained) return;
    if (start === 0) chains.set(instruction, { name: "", links: (links = []) });
    links.push(nameInC(operation));
    if (!leaves(items.at(-1)!) && !instructions[at + 1].run.isChained) links.push(END_CHAIN);
  });
  const all = [...chains.values()];
  const hash = createHash("sha256").update(JSON.stringify(all)).digest("hex").slice(0, 8);
  all.forEach((chain, index) => (chain.name = `op_Chain${index + 1}_${hash}`));
  return chains;
}
