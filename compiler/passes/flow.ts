/** Threads jumps through empty blocks, and joins the blocks that always run one after the other. */
import { destinations, successors } from "../wasm3/program.ts";
import type { Block, Operand, Routine } from "../wasm3/program.ts";

function skipEmpty(block: Block): Block {
  if (block.steps.length > 0) return block;
  // An empty loop never reaches a step.
  const seen = new Set<Block>();
  while (block.steps.length === 0 && !seen.has(block)) {
    seen.add(block);
    block = block.next!;
  }
  return block;
}

function thread(operand: Operand): Operand {
  if (operand.kind === "target") return { kind: "target", block: skipEmpty(operand.block) };
  if (operand.kind === "table") return { kind: "table", blocks: operand.blocks.map(skipEmpty) };
  return operand;
}

function isBareReturn(block: Block): boolean {
  return block.steps.length === 1 && block.steps[0].name === "Return";
}

export function simplifyFlow(routine: Routine): void {
  // Counts the ways into each block that the entry leads to.
  const entries = new Map<Block, number>([[routine.blocks[0], 1]]);
  const enter = (block: Block): unknown => entries.set(block, (entries.get(block) ?? 0) + 1);
  entries.forEach((_, block) => {
    const last = block.steps.at(-1);
    if (destinations(last).length > 0) last!.inputs = last!.inputs.map(thread);
    block.next &&= skipEmpty(block.next);
    successors(block).forEach(enter);
  });
  routine.blocks.forEach((block) => {
    while (entries.has(block) && block.next && successors(block).length === 1) {
      const next: Block = block.next;
      const ways = entries.get(next)!;
      // A return is no longer than a jump to it, so it is copied.
      if (ways > 1 && !isBareReturn(next)) break;
      if (ways > 1) entries.set(next, ways - 1);
      else entries.delete(next);
      next.steps.forEach((step) => block.steps.push(ways > 1 ? { ...step } : step));
      block.next = next.next;
    }
  });
  routine.blocks = routine.blocks.filter((block) => entries.has(block));
}
