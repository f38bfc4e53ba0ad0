// Finds for each block of the packed code an instruction of the Wasm that runs as often as it does.
import type { Packed } from "../pack/index.ts";
import type { Item } from "../pack/lower.ts";
import { Op, type Wasm } from "../wasm/reader.ts";
import { type Exit, sum, type TimedBlock, timedBlocksOf } from "./blocks.ts";

/** An offset in the Wasm and then those of the calls at which it was inlined, joined by commas. */
export type Site = string;

export interface Charges {
  cyclesAt: Map<Site, number>;
  /** Every call and every inlined call that the packed code has. True for the inlined ones. */
  calls: Map<Site, boolean>;
  /** What a call of an import, or an indirect one, takes besides. */
  stubCycles: { imported: number; indirect: number };
}

/** How much likelier a branch back is than the end of its loop. */
const LOOP_ODDS = 8;
/** The moves that wasm3 makes for these need not run when they do. */
const CONTROL = [Op.Block, Op.Loop, Op.If, Op.Else, Op.End, Op.BranchIf, Op.BranchTable];

const mean = (values: number[]): number => sum(values) / (values.length || 1);

function groupedBy<Key, T>(pairs: (readonly [Key, T])[]): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const [key, value] of pairs) {
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(value);
  }
  return groups;
}

/** A block that no instruction of the Wasm stands for, such as a lone jump, joins the ways into it. */
function beyondUnplaced({ to, cycles }: Exit, placed: Map<TimedBlock, Site>): Partial<Exit> {
  for (const seen = new Set<TimedBlock>(); !placed.has(to);) {
    cycles += to.cycles;
    if (to.exits.length !== 1 || seen.has(to)) return { cycles };
    seen.add(to);
    [cycles, to] = [cycles + to.exits[0].cycles, to.exits[0].to];
  }
  return { to, cycles };
}

/** An exit's cycles go to its target if no other leads there. The rest are guessed at the branch. */
function withExits(placed: Map<TimedBlock, Site>): Map<TimedBlock, number> {
  const totals = new Map([...placed.keys()].map((block) => [block, block.cycles]));
  const add = (block: TimedBlock, cycles: number): unknown =>
    totals.set(block, totals.get(block)! + cycles);
  const exitsOf = [...placed.keys()].map((block) => ({
    block,
    exits: block.exits.map((exit) => beyondUnplaced(exit, placed)),
  }));
  const waysIn = groupedBy(
    exitsOf.flatMap(({ exits }) => exits.map((exit) => [exit.to, exit] as const)),
  );
  for (const { block, exits } of exitsOf) {
    const isOwn = ({ to }: Partial<Exit>): boolean =>
      exits.length > 1 &&
      to !== undefined &&
      to.address >= block.address &&
      waysIn.get(to)!.length === 1;
    const guessed = exits.filter((exit) => !isOwn(exit));
    const odds = guessed.map(({ to }) => (to && to.address <= block.address ? LOOP_ODDS : 1));
    const usual = sum(guessed.map(({ cycles }, at) => cycles! * odds[at])) / (sum(odds) || 1);
    add(block, usual);
    for (const { to, cycles } of exits.filter(isOwn)) add(to!, cycles! - usual);
  }
  return totals;
}

export function chargesOf(wasm: Wasm, packed: Packed): Charges {
  const opAt = new Map<number, number>();
  for (const { code } of wasm.functions) code.forEach(({ at, op }) => opAt.set(at, op));
  const blocks = timedBlocksOf(packed);

  // What was inlined at an indirect call is charged in the function itself.
  const offsetsOf = ({ offsets = [] }: Item): number[] => {
    const end = offsets.findIndex((offset, depth) => depth > 0 && opAt.get(offset) !== Op.Call);
    return end < 0 ? offsets : offsets.slice(0, end);
  };
  const calls = new Map<Site, boolean>();
  const sitesOf = ({ items }: TimedBlock): Site[] =>
    items.flatMap((item) => {
      const offsets = offsetsOf(item);
      if (item.name === "Call") calls.set(offsets.join(), false);
      offsets.forEach((_, depth) => depth > 0 && calls.set(offsets.slice(depth).join(), true));
      const isStray = CONTROL.includes(opAt.get(offsets[0])!) && !/If|Table|Return/.test(item.name);
      return offsets.length === 0 || isStray ? [] : offsets.join();
    });
  const sites = new Map(blocks.map((block) => [block, [...new Set(sitesOf(block))]]));
  const holders = groupedBy(
    blocks.flatMap((block) => sites.get(block)!.map((it) => [it, block] as const)),
  );

  const placed = new Map<TimedBlock, Site>();
  for (const [block, own] of sites) {
    const site = own.find((one) => holders.get(one)!.length === 1) ?? own[0];
    if (site) placed.set(block, site);
  }
  // Copies of one instruction run in turn, so it takes their mean.
  const copies = groupedBy([...withExits(placed)].map(([block, n]) => [placed.get(block)!, n]));
  const cyclesAt = new Map([...copies].map(([site, all]) => [site, Math.round(mean(all))]));

  const meanEndingIn = (name: string, isStub: (block: TimedBlock) => unknown): number =>
    mean(
      blocks.filter((it) => isStub(it) && it.items.at(-1)!.name === name).map((it) => it.cycles),
    );
  const isDispatcher = ({ routine }: TimedBlock): unknown => routine.isDispatcher;
  const stubCycles = {
    imported: Math.round(meanEndingIn("Import", () => true)),
    indirect: Math.round(
      meanEndingIn("BranchTable", isDispatcher) + meanEndingIn("Return", isDispatcher),
    ),
  };
  return { cyclesAt, calls, stubCycles };
}
