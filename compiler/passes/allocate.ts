/**
 * Chooses afresh where each value lives: in the register if that is free for its whole life, or else
 * in the slot that it is moved from or to. Either way a move disappears.
 */
import { FIRST_SCRATCH_SLOT, REGISTER, slot, stepsOf, successors } from "../wasm3/program.ts";
import type { Block, Operand, Routine } from "../wasm3/program.ts";
import { LIVE_REGISTER, Liveness, stepBack, variableOf } from "./liveness.ts";

function replaceSlots(block: Block, replace: (index: number, isWritten: boolean) => Operand): void {
  for (const step of block.steps) {
    step.inputs = step.inputs.map((input) =>
      input.kind === "slot" ? replace(input.index, false) : input,
    );
    if (step.output?.kind === "slot")
      step.output = replace(step.output.index, true) as typeof REGISTER;
  }
}

/** Gives unrelated uses of a slot separate slots. Two writes are related if a read may see either. */
export function separateValues(routine: Routine): void {
  const liveness = new Liveness(routine);
  const parents: number[] = [];
  const fresh = (): number => parents.push(parents.length) - 1;
  const root = (value: number): number =>
    parents[value] === value ? value : (parents[value] = root(parents[value]));

  const arriving = new Map(
    routine.blocks.map((block) => [
      block,
      new Map([...liveness.before(block)].map((index) => [index, fresh()])),
    ]),
  );
  for (const block of routine.blocks) {
    const current = new Map(arriving.get(block));
    replaceSlots(block, (index, isWritten) => {
      if (isWritten || !current.has(index)) current.set(index, fresh());
      return slot(current.get(index)!);
    });
    for (const [index, value] of successors(block).flatMap((next) => [...arriving.get(next)!])) {
      if (index !== LIVE_REGISTER) parents[root(value)] = root(current.get(index)!);
    }
  }
  for (const block of routine.blocks) replaceSlots(block, (value) => slot(root(value)));
  const atEntry = arriving.get(routine.blocks[0])!;
  routine.parameterSlots = routine.parameterSlots.map((index) =>
    root(atEntry.get(index) ?? fresh()),
  );
}

class Relation extends Map<number, Set<number>> {
  link(a: number, b: number): void {
    this.set(a, this.of(a).add(b)).set(b, this.of(b).add(a));
  }

  of(value: number): Set<number> {
    return this.get(value) ?? new Set();
  }
}

/** Which values are live at once, which are moved to each other, and which outlive a call. */
function relate(routine: Routine): { clashes: Relation; moves: Relation; kept: Set<number> } {
  const kept = new Set<number>();
  const liveness = new Liveness(routine);
  const [clashes, moves] = [new Relation(), new Relation()];
  for (const block of routine.blocks) {
    const live = new Set(liveness.after(block));
    for (const step of block.steps.toReversed()) {
      const written = variableOf(step.output);
      const source = step.name === "Move" ? variableOf(step.inputs[0]) : undefined;
      if (written !== undefined) {
        for (const other of live)
          if (other !== written && other !== source) clashes.link(written, other);
        if (source !== undefined) moves.link(written, source);
      }
      if (step.name === "Call") live.forEach((value) => kept.add(value));
      stepBack(step, live);
    }
  }
  return { clashes, moves, kept };
}

export function allocate(routine: Routine): void {
  separateValues(routine);
  const { clashes, moves, kept } = relate(routine);
  const homes = new Map(routine.parameterSlots.map((value, position) => [value, position]));
  homes.set(LIVE_REGISTER, LIVE_REGISTER);
  const homesOf = (values: Set<number>): number[] =>
    [...values].flatMap((value) => homes.get(value) ?? []);

  for (const step of stepsOf(routine)) {
    for (const value of [...step.inputs, step.output].map(variableOf)) {
      if (value === undefined || homes.has(value)) continue;
      const taken = homesOf(clashes.of(value));
      const first = kept.has(value) ? 0 : FIRST_SCRATCH_SLOT;
      const slots = Array.from({ length: taken.length + 1 }, (_, index) => first + index);
      const wishes = [...homesOf(moves.of(value)).sort((a, b) => a - b), LIVE_REGISTER, ...slots];
      const suits = (home: number): boolean =>
        !taken.includes(home) && !(kept.has(value) && home >= FIRST_SCRATCH_SLOT);
      homes.set(value, wishes.find(suits)!);
    }
  }
  for (const block of routine.blocks) {
    replaceSlots(block, (value) =>
      homes.get(value) === LIVE_REGISTER ? REGISTER : slot(homes.get(value)!),
    );
  }
  routine.parameterSlots = routine.parameterSlots.map((_, position) => position);
}
