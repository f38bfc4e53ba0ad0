/** Turns the words that wasm3 emitted for one function into blocks of steps. */
import { JUMP_IF_ZERO, JUMP_UNLESS_ZERO, REGISTER, constant, move, slot } from "./program.ts";
import type { Block, Operand, Place, Routine, Signature, Slot, Step } from "./program.ts";
import type { RecordedFunction, Recording, Word } from "./record.ts";
import { refuse } from "./refuse.ts";

/** wasm3 gives each argument and result 64 bits. */
const SLOTS_PER_VALUE = 2;
/** Beyond any slot of wasm3's. It keeps the register during a call, as wasm3's C stack would. */
const SAVED_REGISTER = slot(10_000);

/** The operations that differ from another in name alone, now that loops are plain branches. */
const SYNONYMS: Record<string, string> = {
  BranchIfPrologue_r: "If_r",
  BranchIfPrologue_s: "If_s",
  ContinueLoop: "Branch",
  ContinueLoopIf: "BranchIf_r",
};

interface Context {
  recording: Recording;
  routine: Signature;
  importCount: number;
  blockAt(address: number): Block;
}

function liftCall(address: number, firstSlot: number, context: Context): Step[] {
  const index = context.recording.functions.findIndex((callee) => callee.address === address);
  const { parameterTypes, resultTypes } = context.recording.functions[index];
  const valueSlot = (position: number): Slot => slot(firstSlot + position * SLOTS_PER_VALUE);
  const parameters = Array.from(parameterTypes, (_, i) => valueSlot(resultTypes.length + i));
  const name = index < context.importCount ? "Import" : "Call";
  return [
    move(SAVED_REGISTER, REGISTER),
    { name, inputs: [...parameters, { kind: "function", index }], output: REGISTER },
    ...Array.from(resultTypes, () => move(valueSlot(0), REGISTER)),
    move(REGISTER, SAVED_REGISTER),
  ];
}

/**
 * An operation whose name ends in a letter for each operand, r for the register and s for a slot.
 * Its forms have the same body, so they become one here, with the register as an operand.
 */
function liftComputation(name: string, operands: Operand[], context: Context): Step {
  const match = /^((?:[iu]32_|Select_i32|If|BranchIf)\w*?)_([rs]+)$/.exec(name);
  if (!match || /64|f32/.test(name)) refuse(context.routine.name, `it needs op_${name}`);
  const [, stem, form] = match;
  const inputs = [...operands];
  if (form.includes("r")) inputs.splice(form.indexOf("r"), 0, REGISTER);
  const step: Step = { name: `${stem}_${"s".repeat(form.length)}`, inputs };
  const isJump = step.name === JUMP_IF_ZERO || step.name === JUMP_UNLESS_ZERO;
  return isJump || stem.includes("Store") ? step : { ...step, output: REGISTER };
}

function liftOperation(
  name: string,
  words: Word[],
  read: (word: Word) => Operand,
  context: Context,
): Step[] {
  const numbers = words.map((word) => word[2] as number);
  const input = (position: number): Operand => read(words[position]);
  const place = (position: number): Place => slot(numbers[position]);
  const global = (): Operand => ({
    kind: "global",
    index: context.recording.globals.findIndex(({ address }) => address === numbers[0]),
  });
  switch (name) {
    case "Entry":
    case "Loop":
      return [];
    case "Const32":
      return [move(place(1), input(0))];
    case "SetRegister_i32":
      return [move(REGISTER, input(0))];
    case "SetSlot_i32":
      return [move(place(0), REGISTER)];
    case "CopySlot_32":
      return [move(place(0), input(1))];
    case "PreserveSetSlot_i32":
      return [move(place(1), place(0)), move(place(0), REGISTER)];
    case "PreserveCopySlot_32":
      return [move(place(2), place(0)), move(place(0), input(1))];
    case "GetGlobal_s32":
      return [{ name, inputs: [global()], output: place(1) }];
    case "SetGlobal_i32":
      return [{ name: "SetGlobal_s32", inputs: [global(), REGISTER] }];
    case "SetGlobal_s32":
      return [{ name, inputs: [global(), input(1)] }];
    case "MemCopy":
    case "MemFill":
      return [{ name, inputs: [REGISTER, input(0), input(1)] }];
    case "Compile":
      return liftCall(numbers[0], numbers[1], context);
    case "Return":
      return [{ name, inputs: context.routine.returnsValue ? [slot(0)] : [] }];
    case "Unreachable":
      return [{ name, inputs: [] }];
    case "BranchTable": {
      const blocks = numbers.slice(2).map(context.blockAt);
      return [{ name, inputs: [input(0), { kind: "table", blocks }] }];
    }
    default:
      return [liftComputation(name, words.map(read), context)];
  }
}

/** Gives each reachable operation a block of its own; `simplifyFlow` joins them up. */
export function lift(signature: Signature, recording: Recording, importCount: number): Routine {
  const recorded: RecordedFunction = recording.functions[signature.index];
  const wordAt = new Map(recorded.words.map((word) => [word[0], word]));
  const wordBytes = recorded.words[1][0] - recorded.words[0][0];
  const blocks = new Map<number, Block>();
  const blockAt = (address: number): Block => {
    if (!blocks.has(address)) blocks.set(address, { steps: [] });
    return blocks.get(address)!;
  };
  const read = ([, kind, value]: Word): Operand => {
    if (kind === "pointer") return { kind: "target", block: blockAt(value) };
    if (kind !== "slot") return constant(value as number);
    const offset = (value - recorded.firstConstant) * 4;
    const isConstant = offset >= 0 && offset < recorded.constants.length;
    return isConstant ? constant(recorded.constants.readInt32LE(offset)) : slot(value);
  };
  const context: Context = { recording, routine: signature, importCount, blockAt };

  blockAt(recorded.words[0][0]);
  for (const [address, block] of blocks) {
    const emitted = wordAt.get(address)![2] as string;
    const name = SYNONYMS[emitted] ?? emitted;
    const operands: Word[] = [];
    let end = address + wordBytes;
    for (; wordAt.has(end) && wordAt.get(end)![1] !== "operation"; end += wordBytes) {
      operands.push(wordAt.get(end)!);
    }
    if (name === "Branch") {
      block.next = blockAt(operands[0][2] as number);
      continue;
    }
    block.steps = liftOperation(name, operands, read, context);
    if (!["Return", "Unreachable", "BranchTable"].includes(name)) block.next = blockAt(end);
  }

  const firstParameter = signature.returnsValue ? 1 : 0;
  return {
    ...signature,
    // wasm3 puts else-blocks on other pages; the order of emission brings them back in line.
    blocks: recorded.words.flatMap(([address]) => blocks.get(address) ?? []),
    parameterSlots: Array.from(
      recorded.parameterTypes,
      (_, i) => (firstParameter + i) * SLOTS_PER_VALUE,
    ),
    frameSlots: 0,
  };
}
