/** Flattens the blocks into runs, the stretches of steps within which operations may be fused. */
import { LIVE_REGISTER, Liveness, stepBack } from "../passes/liveness.ts";
import { JUMP, destinations, stepsOf } from "../program.ts";
import type { Block, Operand, Routine, Signature, Step } from "../program.ts";

/** A step as the executor sees it. */
export interface Item {
  name: string;
  /** In the order of the packed code; a place that is written is among them. */
  operands: Operand[];
  setsRegister: boolean;
  /** Whether the register's value is needed after a jump from here, and after this step at all. */
  registerNeededAtJump: boolean;
  registerNeededAfter: boolean;
  origin?: string;
  /** How many times it ran in the profile. */
  count: number;
}

export interface Run {
  routine: Routine;
  /** The blocks that begin here. */
  labels: Block[];
  items: Item[];
}

/** Which operand is a place to write to, in the operations that have one. */
export const WRITTEN_OPERAND: Record<string, number | undefined> = {
  SetSlot_i32: 0,
  CopySlot_32: 0,
  GetGlobal_s32: 1,
};

/** After these, the next operation is not simply the one that follows. */
const LEAVING: string[] = ["Call", "Return", JUMP, "BranchTable", "Unreachable"];

/** An import's operation is named by this and the import's name in C. */
export const IMPORT_PREFIX = "Import_";

function nameAndOperands(
  { name, inputs, output }: Step,
  imports: Signature[],
): Pick<Item, "name" | "operands"> {
  const callee = inputs.at(-1);
  if (name === "Import" && callee?.kind === "function") {
    const imported = imports.find(({ index }) => index === callee.index)!;
    return { name: IMPORT_PREFIX + imported.name, operands: inputs.slice(0, -1) };
  }
  if (name === "GetGlobal_s32") return { name, operands: [...inputs, output!] };
  if (name !== "Move") return { name, operands: inputs };
  if (output!.kind === "register") return { name: "SetRegister_i32", operands: inputs };
  if (inputs[0].kind === "register") return { name: "SetSlot_i32", operands: [output!] };
  return { name: "CopySlot_32", operands: [output!, ...inputs] };
}

function itemsOf(block: Block, liveness: Liveness, imports: Signature[]): Item[] {
  const live = liveness.after(block);
  const items = block.steps.toReversed().map((step) => {
    const item: Item = {
      ...nameAndOperands(step, imports),
      setsRegister: step.output?.kind === "register" && step.name !== "Call",
      registerNeededAtJump: destinations(step).some((to) => liveness.before(to).has(LIVE_REGISTER)),
      registerNeededAfter: step.name !== "Call" && live.has(LIVE_REGISTER),
      origin: step.origin,
      count: 0,
    };
    stepBack(step, live);
    return item;
  });
  return items.reverse();
}

export function lower(routine: Routine, imports: Signature[]): Run[] {
  const liveness = new Liveness(routine);
  const jumpedTo = new Set(stepsOf(routine).flatMap(destinations));
  const runs: Run[] = [];
  const startRun = (): void => {
    if (runs.at(-1)?.items.length !== 0) runs.push({ routine, labels: [], items: [] });
  };
  startRun();
  for (const block of routine.blocks) {
    if (jumpedTo.has(block)) {
      startRun();
      runs.at(-1)!.labels.push(block);
    }
    for (const item of itemsOf(block, liveness, imports)) {
      runs.at(-1)!.items.push(item);
      if (LEAVING.includes(item.name)) startRun();
    }
  }
  return runs.filter((run) => run.items.length > 0);
}
