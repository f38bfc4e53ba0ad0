/** Turns the words that wasm3 emitted for one function into blocks of steps. */
import { HIGH_HALF, JUMP_IF_ZERO, JUMP_UNLESS_ZERO, REGISTER, WORD_BYTES } from "./program.ts";
import { constant, isConditional, move, slot, wordsOf } from "./program.ts";
import type { Block, Operand, Routine, Signature, Slot, Step } from "./program.ts";
import type { FunctionType, OperandWord, OperationWord } from "./record.ts";
import type { RecordedCode, Recording } from "./record.ts";
import { Operands, liftTyped } from "./typed.ts";

/** wasm3 gives each argument and result 64 bits. */
const SLOTS_PER_VALUE = 2;
const PAGE_BYTES = 0x10000;
/** Beyond any slot of wasm3's. It keeps the register during a call, as wasm3's C stack would. */
const SAVED_REGISTER = slot(10_000);

/** The operations that differ from another in name alone, now that loops are plain branches. */
const SYNONYMS: Record<string, string> = {
  BranchIfPrologue_r: "If_r",
  BranchIfPrologue_s: "If_s",
  ContinueLoop: "Branch",
  ContinueLoopIf: "BranchIf_r",
};

const ENDINGS = new Set(["Return", "Unreachable", "BranchTable"]);

/** What the addresses in wasm3's code stand for. */
export interface Linkage {
  recording: Recording;
  functionAt: Map<number, number>;
  globalAt: Map<number, number>;
  /** The function that serves call_indirect for a type. It takes the table's index last. */
  dispatcherFor(type: number): Signature;
}

interface Context extends Linkage {
  resultSlots: Slot[];
  blockAt(address: number): Block;
}

/** The words of a call's result and of its arguments, in a frame that begins at `firstSlot`. */
function frameOf(type: FunctionType, firstSlot: number): { result: Slot[]; values: Slot[] } {
  const all = [...type.resultTypes, ...type.parameterTypes].map((one, position) =>
    Array.from({ length: wordsOf(one) }, (_, half) =>
      slot(firstSlot + position * SLOTS_PER_VALUE + half),
    ),
  );
  return { result: all.splice(0, type.resultTypes.length).flat(), values: all.flat() };
}

function liftCall(
  index: number,
  type: FunctionType,
  firstSlot: number,
  ...more: Operand[]
): Step[] {
  const { result, values } = frameOf(type, firstSlot);
  return [
    move(SAVED_REGISTER, REGISTER),
    { name: "Call", inputs: [...values, ...more, { kind: "function", index }], output: REGISTER },
    ...result.map((place, half) => move(place, half ? HIGH_HALF : REGISTER)),
    move(REGISTER, SAVED_REGISTER),
  ];
}

/**
 * An operation whose name ends in a letter for each operand, r for the register and s for a slot.
 * Its forms have the same body, so they become one here, with the register as an operand.
 */
function liftComputation(name: string, operands: Operand[]): Step {
  const [, stem, form] = /^(\w+?)_([rs]+)$/.exec(name)!;
  const inputs = [...operands];
  if (form.includes("r")) inputs.splice(form.indexOf("r"), 0, REGISTER);
  const step: Step = { name: `${stem}_${"s".repeat(form.length)}`, inputs };
  const isJump = step.name === JUMP_IF_ZERO || step.name === JUMP_UNLESS_ZERO;
  return isJump || stem.includes("Store") ? step : { ...step, output: REGISTER };
}

function liftOperation(
  name: string,
  words: OperandWord[],
  read: (word: OperandWord) => Operand,
  context: Context,
): Step[] {
  const numbers = words.map((word) => word.value);
  const input = (position: number): Operand => read(words[position]);
  const pages = (): Operand => constant(context.recording.memory.length / PAGE_BYTES);
  const { functions, types } = context.recording;
  switch (name) {
    case "Entry":
    case "Loop":
      return [];
    case "MemSize":
      return [move(REGISTER, pages())];
    case "MemGrow":
      // Memory never grows, which Wasm allows: growing by anything but nothing gives -1.
      return [
        { name: "Select_i32_sss", inputs: [REGISTER, pages(), constant(-1)], output: REGISTER },
      ];
    case "MemCopy":
    case "MemFill":
      return [{ name, inputs: [REGISTER, input(0), input(1)] }];
    case "Compile": {
      const index = context.functionAt.get(numbers[0])!;
      return liftCall(index, functions[index], numbers[1]);
    }
    case "CallIndirect": {
      const { index } = context.dispatcherFor(numbers[2]);
      return liftCall(index, types.get(numbers[2])!, numbers[3], input(0));
    }
    case "Return": {
      const [low, high] = context.resultSlots;
      return [...(high ? [move(HIGH_HALF, high)] : []), { name, inputs: low ? [low] : [] }];
    }
    case "Unreachable":
      return [{ name, inputs: [] }];
    case "BranchTable": {
      const blocks = numbers.slice(2).map(context.blockAt);
      return [{ name, inputs: [input(0), { kind: "table", blocks }] }];
    }
    default: {
      const operands = new Operands([...words], read, context.globalAt);
      return liftTyped(name, operands) ?? [liftComputation(name, words.map(read))];
    }
  }
}

/** Follows the code from its entry. A block ends at a jump, or where some other jump lands. */
export function lift(signature: Signature, code: RecordedCode, linkage: Linkage): Routine {
  const { words, constants, firstConstant } = code;
  const landings = new Set<number>();
  words.forEach((word) => word.kind === "pointer" && landings.add(word.value));
  const blocks = new Map<number, Block>();
  const blockAt = (address: number): Block => {
    if (!blocks.has(address)) blocks.set(address, { steps: [], next: undefined });
    return blocks.get(address)!;
  };
  const read = ({ kind, value }: OperandWord): Operand => {
    if (kind === "pointer") return { kind: "target", block: blockAt(value) };
    if (kind === "constant") return constant(value);
    const offset = (value - firstConstant) * WORD_BYTES;
    const isConstant = offset >= 0 && offset < constants.length;
    return isConstant ? constant(constants.readInt32LE(offset)) : slot(value);
  };
  const { result, values } = frameOf(linkage.recording.functions[signature.index], 0);
  const context: Context = { ...linkage, resultSlots: result, blockAt };

  /** Gives the address at which control goes on after the block, if it does. */
  const fill = ({ steps }: Block, address: number): number | undefined => {
    do {
      const operation = words.get(address) as OperationWord;
      const name = SYNONYMS[operation.name] ?? operation.name;
      const operands: OperandWord[] = [];
      for (let word; (word = words.get((address += WORD_BYTES))) && word.kind !== "operation";) {
        operands.push(word);
      }
      if (name === "Branch") return operands[0].value;
      liftOperation(name, operands, read, context).forEach((step) =>
        steps.push({
          name: step.name,
          inputs: step.inputs,
          output: step.output,
          origin: undefined,
          offsets: [operation.offset],
        }),
      );
      if (ENDINGS.has(name)) return undefined;
    } while (!landings.has(address) && !isConditional(steps.at(-1)));
    return address;
  };

  const addresses = [...words.keys()];
  blockAt(addresses[0]);
  blocks.forEach((block, address) => {
    const next = fill(block, address);
    if (next !== undefined) block.next = blockAt(next);
  });

  return {
    ...signature,
    // wasm3 puts else-blocks on other pages; the order of emission brings them back in line.
    blocks: addresses.filter((address) => blocks.has(address)).map(blockAt),
    parameterSlots: values.map(({ index }) => index),
  };
}
