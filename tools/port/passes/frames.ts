/** Lays out each frame without wasm3's constants and 64-bit padding, and sizes the stack. */
import { calleesOf, constant, move, slot, stepsOf } from "../program.ts";
import type { Operand, Program, Routine } from "../program.ts";
import { refuse } from "../refuse.ts";
import { LIVE_REGISTER, Liveness } from "./liveness.ts";

/** Slots share the 256 tags with fields and constants. */
const MAX_FRAME_SLOTS = 128;

export interface StackSize {
  frameSlots: number;
  calls: number;
}

/** What a cart gets if it is recursive, and its need is therefore unknown: 1 KB on the chip. */
const RECURSIVE_STACK: StackSize = { frameSlots: 192, calls: 32 };

/** wasm3 clears every local on entry; only those that may be read before a write need it. */
export function clearLocals(routine: Routine): void {
  const [entry] = routine.blocks;
  const steps = [...new Liveness(routine).before(entry)]
    .filter((index) => index !== LIVE_REGISTER && !routine.parameterSlots.includes(index))
    .map((index) => move(slot(index), constant(0)));
  routine.blocks.unshift({ steps, next: entry });
}

export function packFrame(routine: Routine): void {
  const steps = stepsOf(routine);
  const used = steps
    .flatMap((step) => [...step.inputs, step.output])
    .flatMap((operand) => (operand?.kind === "slot" ? [operand.index] : []));
  const locals = new Set(used.filter((index) => !routine.parameterSlots.includes(index)));
  // The stack grows downwards, so the caller leaves the first argument highest.
  const order = [...locals, ...routine.parameterSlots.toReversed()];
  if (order.length > MAX_FRAME_SLOTS) {
    refuse(routine.name, `its frame of ${order.length} slots is wider than ${MAX_FRAME_SLOTS}`);
  }
  const renumber = <T extends Operand>(operand: T): T =>
    operand.kind === "slot" ? { ...operand, index: order.indexOf(operand.index) } : operand;
  for (const step of steps) {
    step.inputs = step.inputs.map(renumber);
    step.output &&= renumber(step.output);
  }
  routine.parameterSlots = routine.parameterSlots.map((index) => order.indexOf(index));
  routine.frameSlots = order.length;
}

/** Enough for the deepest chain of calls. */
export function sizeStack({ routines }: Program): StackSize {
  const byIndex = new Map(routines.map((routine) => [routine.index, routine]));
  const sizes = new Map<Routine, StackSize>();
  const largest = (among: Routine[]): StackSize => {
    const all = among.map(sizeFrom);
    return {
      frameSlots: Math.max(0, ...all.map((size) => size.frameSlots)),
      calls: Math.max(0, ...all.map((size) => size.calls)),
    };
  };
  const sizeFrom = (routine: Routine): StackSize => {
    if (!sizes.has(routine)) {
      sizes.set(routine, RECURSIVE_STACK); // Seen only by a call that comes round again.
      const below = largest(calleesOf(routine).flatMap((index) => byIndex.get(index) ?? []));
      sizes.set(routine, {
        frameSlots: below.frameSlots + routine.frameSlots,
        calls: below.calls + 1,
      });
    }
    return sizes.get(routine)!;
  };
  return largest(routines);
}
