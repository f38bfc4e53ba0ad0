import { successors } from "../program.ts";
import type { Block, Operand, Routine, Step } from "../program.ts";

/** The slots, by index, and the register whose values a later step may read. */
export type Live = Set<number>;

export const LIVE_REGISTER = -1;

export function variableOf(operand: Operand | undefined): number | undefined {
  if (operand?.kind === "register") return LIVE_REGISTER;
  return operand?.kind === "slot" ? operand.index : undefined;
}

/** Whether the step is a move of a value that nothing reads. */
export function isDeadMove(step: Step, liveAfter: Live): boolean {
  const written = variableOf(step.output);
  return step.name === "Move" && written !== undefined && !liveAfter.has(written);
}

/** Changes `live` from what is live after the step to what is live before it. */
export function stepBack(step: Step, live: Live): void {
  if (isDeadMove(step, live)) return;
  const written = variableOf(step.output);
  if (written !== undefined) live.delete(written);
  for (const input of step.inputs) {
    const read = variableOf(input);
    if (read !== undefined) live.add(read);
  }
}

const NOTHING: Live = new Set();

export class Liveness {
  private readonly atStart = new Map<Block, Live>();

  constructor(routine: Routine) {
    const readers = new Map<Block, Block[]>(routine.blocks.map((block) => [block, []]));
    for (const block of routine.blocks) {
      for (const successor of successors(block)) readers.get(successor)!.push(block);
    }
    const waiting = new Set(routine.blocks.toReversed());
    for (const block of waiting) {
      waiting.delete(block);
      const live = this.after(block);
      for (let at = block.steps.length - 1; at >= 0; at--) stepBack(block.steps[at], live);
      if (live.size === this.before(block).size) continue;
      this.atStart.set(block, live);
      for (const reader of readers.get(block)!) waiting.add(reader);
    }
  }

  before(block: Block): ReadonlySet<number> {
    return this.atStart.get(block) ?? NOTHING;
  }

  after(block: Block): Live {
    const live: Live = new Set();
    for (const successor of successors(block)) {
      for (const value of this.before(successor)) live.add(value);
    }
    return live;
  }
}
