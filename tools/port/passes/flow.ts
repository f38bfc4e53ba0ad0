/** Threads jumps through empty blocks, and joins the blocks that always run one after the other. */
import { dropUnreachable, successors } from "../program.ts";
import type { Block, Operand, Routine } from "../program.ts";

function skipEmpty(block: Block): Block {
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
  for (const block of routine.blocks) {
    const last = block.steps.at(-1);
    if (last) last.inputs = last.inputs.map(thread);
    block.next &&= skipEmpty(block.next);
  }
  dropUnreachable(routine);

  const entries = new Map<Block, number>([[routine.blocks[0], 1]]);
  for (const block of routine.blocks) {
    for (const next of successors(block)) entries.set(next, (entries.get(next) ?? 0) + 1);
  }
  const absorbed = new Set<Block>();
  for (const block of routine.blocks) {
    while (!absorbed.has(block) && block.next && successors(block).length === 1) {
      const next: Block = block.next;
      if (entries.get(next) === 1) absorbed.add(next);
      // A return is no longer than a jump to it, so it is copied.
      else if (!isBareReturn(next)) break;
      block.steps.push(...next.steps.map((step) => ({ ...step })));
      block.next = next.next;
    }
  }
  dropUnreachable(routine);
}
