/** Flattens the blocks into runs, the stretches of steps within which operations may be fused. */
import { mayTrap } from "../passes/effects.ts";
import type { Heat } from "../passes/heat.ts";
import { LIVE_REGISTER, Liveness, stepBack } from "../passes/liveness.ts";
import { JUMP, REGISTER, destinations, move, slot, stepsOf } from "../wasm3/program.ts";
import type { Block, Operand, Routine, Step } from "../wasm3/program.ts";

/** A step as the executor sees it. */
export interface Item {
  /** Without the letters that say where wasm3 keeps the operands. */
  name: string;
  /** In the order of the packed code; a place that is written is among them. */
  operands: Operand[];
  /** Whether the register's value is needed after a jump from here, and after this step at all. */
  registerNeededAtJump: boolean;
  registerNeededAfter: boolean;
  mayTrap: boolean;
  origin?: string;
  offsets?: number[];
  /** How many times it ran in the profile, or is guessed to run in one call from the host. */
  count: number;
}

export interface Run {
  routine: Routine;
  /** The blocks that begin here. */
  labels: Block[];
  items: Item[];
  /** Whether links are to run it. */
  isChained?: boolean;
}

/** Which operand is a place to write to, in the operations that have one. */
export const WRITTEN_OPERAND: Record<string, number | undefined> = {
  SetSlot_i32: 0,
  CopySlot_32: 0,
};

/** After these, the next operation is not simply the one that follows. */
const LEAVING: string[] = [
  "Call",
  "Return",
  JUMP,
  "BranchTable",
  "Unreachable",
  "NoFunction",
  "Import",
];

export const leaves = ({ name }: { name: string }): boolean => LEAVING.includes(name);

/** These set the register; the others only read it. */
export function setsRegister(name: string): boolean {
  return /^([iuf]\d\d_(?!Store)|Select|SetRegister)/.test(name);
}

function nameAndOperands(
  { name, inputs, output }: Step,
  routine: Routine,
): Pick<Item, "name" | "operands"> {
  if (name === "Call") {
    return { name, operands: [inputs.at(-1)!, { kind: "arguments", values: inputs.slice(0, -1) }] };
  }
  if (name === "Import")
    return { name, operands: [...inputs, slot(routine.parameterSlots[0] ?? 0)] };
  if (name === "Return") return { name, operands: [] };
  if (name !== "Move") return { name: name.replace(/_s+$/, ""), operands: inputs };
  if (output!.kind === "register") return { name: "SetRegister_i32", operands: inputs };
  if (inputs[0].kind === "register") return { name: "SetSlot_i32", operands: [output!] };
  return { name: "CopySlot_32", operands: [output!, ...inputs] };
}

/** A result is passed in the register. */
function withResultInRegister(step: Step): Step[] {
  const [result] = step.inputs;
  if (step.name !== "Return" || !result || result.kind === "register") return [step];
  return [move(REGISTER, result), { ...step, inputs: [REGISTER] }];
}

function itemsOf(block: Block, routine: Routine, liveness: Liveness, memoryBytes: number): Item[] {
  const live = new Set(liveness.after(block));
  const steps = block.steps.flatMap(withResultInRegister);
  const items = steps.toReversed().map((step) => {
    const isResult = step.name === "Return" && step.inputs.length > 0;
    const { name, operands } = nameAndOperands(step, routine);
    const item: Item = {
      name,
      operands,
      registerNeededAtJump: destinations(step).some((to) => liveness.before(to).has(LIVE_REGISTER)),
      registerNeededAfter: isResult || live.has(LIVE_REGISTER),
      mayTrap: mayTrap(step, memoryBytes),
      origin: step.origin,
      offsets: step.offsets,
      count: 0,
    };
    stepBack(step, live);
    return item;
  });
  return items.reverse();
}

export function lower(routine: Routine, memoryBytes: number, heat?: Heat): Run[] {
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
    for (const item of itemsOf(block, routine, liveness, memoryBytes)) {
      item.count = heat?.get(block) ?? 0;
      runs.at(-1)!.items.push(item);
      if (leaves(item)) startRun();
    }
  }
  return runs.filter((run) => run.items.length > 0);
}
