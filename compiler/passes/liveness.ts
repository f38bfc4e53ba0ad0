import { successors } from "../wasm3/program.ts";
import type { Block, Operand, Routine, Step } from "../wasm3/program.ts";

/** The slots, by index, and the register whose values a later step may read. */
export type Live = Set<number>;

export const LIVE_REGISTER = -1;
const NOTHING: Live = new Set();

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
export function stepBack({ name, inputs, output }: Step, live: Live): void {
  const written = output && variableOf(output);
  // A move of a value that nothing reads does not make its source live.
  if (written !== undefined && !live.delete(written) && name === "Move") return;
  for (let at = 0; at < inputs.length; at++) {
    const input = inputs[at];
    if (input.kind === "slot") live.add(input.index);
    else if (input.kind === "register") live.add(LIVE_REGISTER);
  }
}

/** What is live at each end of a block. It only grows while it is being worked out. */
interface Ends {
  block: Block;
  before: Live;
  after: Live;
  predecessors: Ends[];
  isWaiting: boolean;
}

function solve({ blocks }: Routine): Map<Block, Ends> {
  const all = new Map<Block, Ends>();
  const waiting = blocks.map((block) => {
    const ends: Ends = {
      block,
      before: NOTHING,
      after: new Set(),
      predecessors: [],
      isWaiting: true,
    };
    all.set(block, ends);
    return ends;
  });
  waiting.forEach((ends) =>
    successors(ends.block).forEach((next) => all.get(next)!.predecessors.push(ends)),
  );
  for (let ends; (ends = waiting.pop());) {
    ends.isWaiting = false;
    const { steps } = ends.block;
    const live = new Set(ends.after);
    for (let at = steps.length - 1; at >= 0; at--) stepBack(steps[at], live);
    if (live.size === ends.before.size) continue;
    ends.before = live;
    ends.predecessors.forEach((earlier) => {
      const { size } = earlier.after;
      live.forEach((value) => earlier.after.add(value));
      if (earlier.after.size === size || earlier.isWaiting) return;
      earlier.isWaiting = true;
      waiting.push(earlier);
    });
  }
  return all;
}

/** It is worked out when it is first asked for, from the routine as that then stands. */
export class Liveness {
  private ends?: Map<Block, Ends>;

  constructor(private readonly routine: Routine) {}

  before(block: Block): ReadonlySet<number> {
    return (this.ends ??= solve(this.routine)).get(block)!.before;
  }

  after(block: Block): ReadonlySet<number> {
    return (this.ends ??= solve(this.routine)).get(block)!.after;
  }
}
