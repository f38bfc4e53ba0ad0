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
  for (const read of step.inputs.map(variableOf)) {
    if (read !== undefined) live.add(read);
  }
}

export class Liveness {
  private readonly atStart = new Map<Block, Live>();

  constructor(routine: Routine) {
    const backwards = routine.blocks.toReversed();
    for (let changed = true; changed;) {
      changed = false;
      for (const block of backwards) {
        const live = this.after(block);
        block.steps.toReversed().forEach((step) => stepBack(step, live));
        changed ||= live.size > this.before(block).size;
        this.atStart.set(block, live);
      }
    }
  }

  before(block: Block): Live {
    return this.atStart.get(block) ?? new Set();
  }

  after(block: Block): Live {
    return new Set(successors(block).flatMap((successor) => [...this.before(successor)]));
  }
}
