/**
 * Gives every slot and global a fixed word. A function's frame lies above those of all that it
 * calls, so a call moves no frame pointer and checks no limit. Only recursion needs a stack.
 */
import {
  FIRST_SCRATCH_SLOT,
  HIGH_HALF,
  REGISTER,
  WORD_BYTES,
  givesHighHalf,
  samePlace,
} from "../wasm3/program.ts";
import { calleesOf, constant, move, slot, slotsOf, stepsOf } from "../wasm3/program.ts";
import type { Operand, Program, Routine, Slot, Step } from "../wasm3/program.ts";
import { refuse } from "../wasm3/refusal.ts";
import { callGroups } from "./calls.ts";
import type { CallGroup } from "./calls.ts";
import { LIVE_REGISTER, Liveness } from "./liveness.ts";

/** The first words: the register's copy, and then those that Stage fills. */
export const STAGED_WORDS = 3;
const FIRST_SLOT = 1 + STAGED_WORDS;
/** The word of HIGH_HALF, in a program that has one. */
export const HIGH_SLOT: Slot = slot(FIRST_SLOT);
/** A function's header finds its parameters by a byte. */
const MAX_SLOTS = 0xff;
/** The return addresses that a recursion leaves in place. It saves any more with its frames. */
export const KEPT_RETURNS = 8;

export interface Frames {
  /** The word of global 0. The others follow, and end the words that frames take. */
  firstGlobal: number;
  /** The most return addresses that are in place at once. */
  depth: number;
  /** The bytes that each call of a recursive function saves, by its index. */
  recursionCosts: Map<number, number>;
}

/** wasm3 clears every local on entry; only those that may be read before a write need it. */
export function clearLocals(routine: Routine): void {
  const [entry] = routine.blocks;
  const steps = [...new Liveness(routine).before(entry)]
    .filter((index) => index !== LIVE_REGISTER && !routine.parameterSlots.includes(index))
    .map((index) => move(slot(index), constant(0)));
  if (steps.length > 0) routine.blocks.unshift({ steps, next: entry });
}

function replaceOperands(routine: Routine, replace: (operand: Operand) => Operand): void {
  for (const step of stepsOf(routine)) {
    step.inputs = step.inputs.map(replace);
    step.output &&= replace(step.output) as Step["output"];
  }
}

/** Puts the frame at `base`, with the parameters first, and gives its size. */
function placeFrame(routine: Routine, base: number): number {
  const own = slotsOf(routine).filter((index) => index < FIRST_SCRATCH_SLOT);
  const wordOf = (index: number): number =>
    index < FIRST_SCRATCH_SLOT
      ? base + own.indexOf(index)
      : FIRST_SLOT + index - FIRST_SCRATCH_SLOT;
  replaceOperands(routine, (operand) =>
    operand.kind === "slot" ? slot(wordOf(operand.index)) : operand,
  );
  routine.parameterSlots = routine.parameterSlots.map(wordOf);
  return own.length;
}

/** Its callers may be using the same words, so it keeps them, and takes its arguments at `inbox`. */
function saveFrame(routine: Routine, base: number, size: number, inbox: number): void {
  const frame = [slot(base), constant(size)];
  for (const block of routine.blocks) {
    const last = block.steps.at(-1);
    if (last?.name !== "Return") continue;
    const result = last.inputs.filter(({ kind }) => kind !== "register");
    block.steps.splice(
      -1,
      1,
      ...result.map((value) => move(REGISTER, value)),
      { name: "Restore", inputs: frame },
      { name: "Return", inputs: last.inputs.map(() => REGISTER) },
    );
  }
  const takes = routine.parameterSlots.map((index, i) => move(slot(index), slot(inbox + i)));
  routine.blocks.unshift({
    steps: [{ name: "Save", inputs: frame }, ...takes],
    next: routine.blocks[0],
  });
  routine.parameterSlots = routine.parameterSlots.map((_, i) => inbox + i);
}

/** Gives the word after the group's last. */
function placeGroup({ routines, isRecursive }: CallGroup, base: number, frames: Frames): number {
  if (!isRecursive) return base + placeFrame(routines[0], base);
  // A dispatcher has only its parameters, and is done with them once it has made its call.
  const inboxEnd = base + Math.max(...routines.map(({ parameters }) => parameters));
  const dispatchers = routines.filter(({ isDispatcher }) => isDispatcher);
  const first = inboxEnd + Math.max(0, ...dispatchers.map((one) => placeFrame(one, inboxEnd)));
  let end = first;
  for (const routine of routines.filter(({ isDispatcher }) => !isDispatcher)) {
    const size = placeFrame(routine, first);
    saveFrame(routine, first, size, base);
    // One more word holds return addresses.
    frames.recursionCosts.set(routine.index, (size + 1) * WORD_BYTES);
    end = Math.max(end, first + size);
  }
  return end;
}

/** Moves the scratch slots up by one if HIGH_HALF needs the first, and gives the word after it. */
function makeRoomForHighHalf({ routines }: Program): number {
  const usesIt = ({ name, inputs, output }: Step): boolean =>
    givesHighHalf(name) || [output, ...inputs].some((operand) => samePlace(operand, HIGH_HALF));
  if (!routines.some((routine) => stepsOf(routine).some(usesIt))) return FIRST_SLOT;
  for (const routine of routines) {
    replaceOperands(routine, (one) =>
      one.kind === "slot" && one.index >= FIRST_SCRATCH_SLOT ? slot(one.index + 1) : one,
    );
  }
  return HIGH_SLOT.index + 1;
}

export function placeFrames(program: Program): Frames {
  const firstFree = makeRoomForHighHalf(program);
  const scratchEnd = program.routines
    .flatMap(slotsOf)
    .reduce((end, index) => Math.max(end, FIRST_SLOT + index - FIRST_SCRATCH_SLOT + 1), firstFree);
  const frames: Frames = { firstGlobal: scratchEnd, depth: 0, recursionCosts: new Map() };
  const placed = new Map<number, { end: number; depth: number }>();
  const groups = callGroups(program);
  for (const group of groups) {
    const callees = [...new Set(group.routines.flatMap(calleesOf))];
    const below = callees.flatMap((index) => placed.get(index) ?? []);
    const end = placeGroup(group, Math.max(scratchEnd, ...below.map((one) => one.end)), frames);
    // A recursive group may be entered by a dispatcher, and left by the call that overflows.
    const depth = Math.max(0, ...below.map((one) => one.depth)) + (group.isRecursive ? 2 : 1);
    if (end > MAX_SLOTS) {
      const [routine] = group.routines;
      const reason = `with what it calls, it keeps more than ${MAX_SLOTS} values at once`;
      refuse(routine.name, reason, stepsOf(routine).find((step) => step.offsets)?.offsets);
    }
    for (const { index } of group.routines) placed.set(index, { end, depth });
    frames.firstGlobal = Math.max(frames.firstGlobal, end);
    frames.depth = Math.max(frames.depth, depth);
  }
  if (frames.recursionCosts.size > 0) frames.depth += KEPT_RETURNS;
  for (const routine of program.routines) {
    replaceOperands(routine, (operand) => {
      if (samePlace(HIGH_HALF, operand)) return HIGH_SLOT;
      return operand.kind === "global" ? slot(frames.firstGlobal + operand.index) : operand;
    });
  }
  return frames;
}
