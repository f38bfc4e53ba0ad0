/** M3 code between the recorder and the packer: wasm3's operations, with their operands decoded. */

export type Register = { kind: "register" };
export type Slot = { kind: "slot"; index: number };
/** A word of linear memory, at a constant address that is known to be in bounds. */
export type Field = { kind: "field"; address: number };
export type Constant = { kind: "constant"; value: number };
/** A word among the globals, of which one of 64 bits takes two. */
export type Global = { kind: "global"; index: number };
export type Callee = { kind: "function"; index: number };
export type Place = Register | Slot | Field | Global;
/** A branch's destination. The assembler finds which way it lies, and whether a byte reaches it. */
export type Target = { kind: "target"; block: Block; reach?: "ahead" | "back" | "far" };

export type Operand =
  | Place
  | Constant
  | Target
  | { kind: "table"; blocks: Block[] }
  | Callee
  | { kind: "arguments"; values: Operand[] };

export interface Step {
  /**
   * An operation of m3_exec.h, in its form that takes every operand from a slot, or one of the
   * port's own: Move, Call, Import, Return, Save, Restore, NoFunction.
   */
  name: string;
  /** In the order that the operation reads them, which for arithmetic is right to left. */
  inputs: Operand[];
  output?: Place;
  /** The function that it was inlined from, for profiles. */
  origin?: string;
  /** Where it lies in the Wasm, and then each call that it was inlined at. */
  offsets?: number[];
}

/** Steps that run in order. Only the last may branch; if it does not, control passes to `next`. */
export interface Block {
  steps: Step[];
  next?: Block;
}

export interface Signature {
  /** Its place among the module's functions, imports included. */
  index: number;
  name: string;
  /** In words. */
  parameters: number;
  returnsValue: boolean;
}

export interface Routine extends Signature {
  /** The first is the entry. */
  blocks: Block[];
  parameterSlots: number[];
  /** Whether it stands for call_indirect, and so is no function of the Wasm. */
  isDispatcher?: boolean;
}

/** The part of a module that its wanted exports can reach. */
export interface Program {
  routines: Routine[];
  exports: Signature[];
  start?: number;
  /** Their first values, as words. */
  globals: number[];
  memory: Uint8Array;
  /** If it has a heap: the words, among the globals, through which that makes room for a stack. */
  heap?: { top: number; stackBytes: number };
}

export const WORD_BYTES = 4;
export const REGISTER: Register = { kind: "register" };
/** Where a step or a call leaves the rest of a 64-bit result, whose low half is in the register. */
export const HIGH_HALF: Global = { kind: "global", index: -1 };
/** Slots from here up are shared by all functions, so no call leaves them as they were. */
export const FIRST_SCRATCH_SLOT = 1 << 24;
export const JUMP = "Branch";
export const JUMP_IF_ZERO = "If_s";
export const JUMP_UNLESS_ZERO = "BranchIf_s";

/** For a type as wasm3 names it, such as "f64". */
export function wordsOf(type: string): number {
  return type.endsWith("64") ? 2 : 1;
}

export function givesHighHalf(name: string): boolean {
  return /^[iuf]64_(?!.*(Equal|Than))/.test(name);
}

export function slot(index: number): Slot {
  return { kind: "slot", index };
}

export function constant(value: number): Constant {
  return { kind: "constant", value: value | 0 };
}

export function move(output: Place, source: Operand): Step {
  return { name: "Move", inputs: [source], output };
}

export function isConstant(operand: Operand, value: number): boolean {
  return operand.kind === "constant" && operand.value === value;
}

export function samePlace(a: Operand | undefined, b: Operand): boolean {
  if (a?.kind === "slot" && b.kind === "slot") return a.index === b.index;
  if (a?.kind === "global" && b.kind === "global") return a.index === b.index;
  if (a?.kind === "field" && b.kind === "field") return a.address === b.address;
  return a?.kind === "register" && b.kind === "register";
}

export function targetOf(step: Step | undefined): Target | undefined {
  return step?.inputs.find((input) => input.kind === "target");
}

export function isConditional(step: Step | undefined): boolean {
  return step?.name === JUMP_IF_ZERO || step?.name === JUMP_UNLESS_ZERO;
}

export function invertJump(jump: Step): void {
  jump.name = jump.name === JUMP_IF_ZERO ? JUMP_UNLESS_ZERO : JUMP_IF_ZERO;
}

/** Where a block that ends in a conditional jump goes. */
export function outcome(block: Block, isZero: boolean): Block {
  const jump = block.steps.at(-1)!;
  return (jump.name === JUMP_UNLESS_ZERO) !== isZero ? targetOf(jump)!.block : block.next!;
}

/** The blocks that a step may jump to. */
export function destinations(step: Step | undefined): Block[] {
  const last = step?.inputs[step.inputs.length - 1];
  if (last?.kind === "table") return last.blocks;
  return last?.kind === "target" ? [last.block] : [];
}

export function successors({ steps, next }: Block): Block[] {
  const jumpedTo = destinations(steps[steps.length - 1]);
  return next ? jumpedTo.concat(next) : jumpedTo;
}

// A build ends before V8 would optimise it, and until then flatMap takes several times as long as
// forEach. So the helpers that every pass calls do without it.
export function stepsOf(routine: Routine): Step[] {
  const all: Step[] = [];
  routine.blocks.forEach(({ steps }) => steps.forEach((step) => all.push(step)));
  return all;
}

export function calleesOf(routine: Routine): number[] {
  return stepsOf(routine)
    .filter(({ name }) => name === "Call")
    .map(({ inputs }) => (inputs.at(-1) as Callee).index);
}

/** The parameters first, and the others in the order of their first use. */
export function slotsOf(routine: Routine): number[] {
  const slots = new Set(routine.parameterSlots);
  const note = (operand?: Operand): unknown => operand?.kind === "slot" && slots.add(operand.index);
  stepsOf(routine).forEach(({ inputs, output }) => {
    inputs.forEach(note);
    note(output);
  });
  return [...slots];
}

export function highestSlot(routine: Routine): number {
  return slotsOf(routine).reduce((highest, index) => Math.max(highest, index), 0);
}
