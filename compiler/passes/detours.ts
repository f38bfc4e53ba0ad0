/** Keeps the detours of hot code out of its way, so that the usual path takes no jump. */
import type { Block, Program } from "../wasm3/program.ts";
import { HOT, Odds, heatOf, longCalls } from "./heat.ts";

/** The blocks that only a detour from hot code leads to. */
export function detoursOf(program: Program): Set<Block> {
  const heat = heatOf(program);
  const isLongCall = longCalls(program);
  const detours = new Set<Block>();
  for (const routine of program.routines) {
    const odds = new Odds(routine, isLongCall);
    const { graph } = odds;
    for (const block of graph.order.slice(1)) {
      const leadsAside = (from: Block): boolean =>
        detours.has(from) || (heat.get(from)! >= HOT && odds.isDetour(from, block));
      const ways = graph.predecessors(block).filter((from) => !graph.goesBack(from, block));
      if (ways.every(leadsAside)) detours.add(block);
    }
  }
  return detours;
}

/** Each goes to its function's end. */
export function moveDetours(program: Program): void {
  const detours = detoursOf(program);
  for (const { blocks } of program.routines) {
    blocks.sort((a, b) => Number(detours.has(a)) - Number(detours.has(b)));
  }
}
