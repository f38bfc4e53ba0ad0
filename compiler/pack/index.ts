/** Packs an optimised program against a set of operations. instance.h reads the result. */
import { STAGED_WORDS, placeFrames } from "../passes/frames.ts";
import type { Frames } from "../passes/frames.ts";
import { FIELDS_END } from "../passes/fields.ts";
import { heatOf } from "../passes/heat.ts";
import { WORD_BYTES } from "../wasm3/program.ts";
import type { Operand, Program } from "../wasm3/program.ts";
import { refuse } from "../wasm3/refusal.ts";
import { aimBranches, assemble, layOut } from "./assemble.ts";
import type { Layout } from "./assemble.ts";
import { chainCover, markChains } from "./chains.ts";
import { coverer } from "./cover.ts";
import type { Coverer, Use } from "./cover.ts";
import { packData } from "./data.ts";
import { BOUNDLESS, Dictionary, Savings, keyOf } from "./dictionary.ts";
import { NEAR_WORD, TAGGED, lengthOf, littleEndian, spelledOut } from "./encodings.ts";
import { thoseThatPay } from "./frugal.ts";
import { lower } from "./lower.ts";
import type { Run } from "./lower.ts";
import { OPCODES, numberOpcodes, withoutLeastUsed } from "./opcodes.ts";
import type { Operation } from "./operation.ts";
import { stackFor } from "./stack.ts";

/** The bytes that a cycle is worth: so little that time only decides between covers of one size. */
export const TIE_BREAK = 1 / 1024;
const MAX_CASES = 0xff;
/** For the operations that only the final layout needs: Exit, stages and far branches. */
const RESERVED_OPCODES = 16;
const MAX_WORK_BYTES = 0x10000 - FIELDS_END;
const MAX_DATA_BYTES = 0xffff;
/** Its opcode, and enough for its time that it is used only when the dictionary is full. */
const STAGE_BYTES = 3.5;
const ADDRESS_BYTES = 2;

/** The 16-bit fields that a packed cart begins with. */
export const HEADER_FIELDS = [
  "dictionary_at",
  "data_at",
  "data_length",
  "start",
  "returns_at",
  "memory_at",
] as const;

/** A program as runs, which no set of operations has shaped yet. */
export interface Lowered {
  program: Program;
  frames: Frames;
  runs: Run[];
}

/** Its addresses count from the dictionary. */
export interface Packed extends Layout {
  dictionary: Dictionary;
  /** The C function of each opcode. */
  opcodes: string[];
  bytes: Uint8Array;
  workBytes: number;
  stackBytes?: number;
}

export function lowerProgram(program: Program, isForSpeed = false): Lowered {
  const frames = placeFrames(program);
  const heat = isForSpeed ? heatOf(program) : undefined;
  const runs = program.routines.flatMap((routine) => lower(routine, program.memory.length, heat));
  for (const { routine, items } of runs) {
    const { operands, origin = routine.name, offsets } = items.at(-1)!;
    const table = operands.at(-1);
    if (table?.kind === "table" && table.blocks.length - 1 > MAX_CASES) {
      const what = routine.isDispatcher ? "the table" : "a br_table";
      refuse(origin, `${what} has more than ${MAX_CASES} cases`, offsets);
    }
  }
  return { program, frames, runs };
}

/** Gives entries to what the uses would otherwise have to spell out. */
function dictionaryFor(uses: Use[], firstConstant: number, spareOpcodes: number): Dictionary {
  const [words, calls] = [new Savings(), new Savings()];
  const save = (operand: Operand, moreBytes: number): void => {
    if (operand.kind === "register") return;
    words.add(
      keyOf(operand),
      moreBytes + lengthOf(spelledOut(operand, BOUNDLESS), operand, BOUNDLESS),
    );
  };
  for (const { operation, items } of uses) {
    items.forEach(({ operands }, part) =>
      operands.forEach((operand, position) => {
        const encoding = operation.parts[part].encodings[position];
        if (operand.kind === "function") calls.add(operand.index, ADDRESS_BYTES);
        if (operand.kind === "arguments") operand.values.forEach((value) => save(value, 0));
        // Without an entry it would take a Stage.
        if (encoding === TAGGED || (encoding === NEAR_WORD && operand.kind === "constant"))
          save(operand, STAGE_BYTES);
      }),
    );
  }
  return new Dictionary(words, calls, {
    fixedWords: 1 + STAGED_WORDS,
    firstConstant,
    spareOpcodes,
  });
}

/**
 * If the code would use more operations than there are opcodes, it does without some. The dictionary suits
 * the smallest code, so a cart's RAM is the same however much flash it gets.
 */
function chooseCode(
  lowered: Lowered,
  operations: readonly Operation[],
  chainBytes?: number,
): Pick<Packed, "dictionary" | "opcodes"> & { layout: Layout } {
  const { program, frames, runs } = lowered;
  aimBranches(runs);
  const firstConstant = frames.firstGlobal + program.globals.length;
  const coverWith = (some: readonly Operation[]): { cover: Coverer; uses: Use[] } => {
    const cover = coverer(some, () => TIE_BREAK);
    return { cover, uses: runs.flatMap((run) => cover(run, BOUNDLESS).path()) };
  };
  const full = coverWith(operations);
  const fewest =
    chainBytes === undefined
      ? operations
      : thoseThatPay(operations, runs, dictionaryFor(full.uses, firstConstant, 0));
  const lean = fewest === operations ? full : coverWith(fewest);
  const { cover, uses } = chainBytes ? full : lean;
  const expected = new Set(uses.map(({ operation }) => operation)).size + RESERVED_OPCODES;
  const marked = chainBytes ? markChains(runs, chainBytes, OPCODES - expected) : runs;
  const coverAny: Coverer = (run, lookup) => (run.isChained ? chainCover(run) : cover(run, lookup));
  for (let spareOpcodes = Math.max(0, OPCODES - expected); ;) {
    const dictionary = dictionaryFor(lean.uses, firstConstant, spareOpcodes);
    const layout = layOut(
      marked,
      coverAny,
      dictionary,
      dictionary.entries(0).length * ADDRESS_BYTES,
    );
    const opcodes = numberOpcodes(layout, dictionary);
    const excess = opcodes.length - OPCODES;
    if (excess <= 0) return { dictionary, layout, opcodes };
    spareOpcodes = dictionary.listed.length - excess;
    if (spareOpcodes >= 0) continue;
    if (chainBytes) return chooseCode(lowered, operations, 0);
    return chooseCode(lowered, withoutLeastUsed(fewest, layout.instructions, excess));
  }
}

/** What a host has for a cart. */
export interface Room {
  /**
   * The flash that chains may take, which only Arm code has. With 0 the cart is as small as it can be.
   * Without it, the cart takes every tuned operation that fits, and no chains.
   */
  chainBytes?: number;
  /** All its RAM. A recursion may use what nothing else does. */
  ramBytes?: number;
}

export function pack(
  lowered: Lowered,
  operations: readonly Operation[],
  { chainBytes, ramBytes }: Room = {},
): Packed {
  const { program, frames } = lowered;
  const { dictionary, layout, opcodes } = chooseCode(lowered, operations, chainBytes);

  const words = [...program.globals, ...dictionary.constants];
  const stackAt = (frames.firstGlobal + words.length) * WORD_BYTES;
  // A trap notes its address like a call.
  const returnBytes = (frames.depth + 1) * WORD_BYTES;
  const workBytes = stackAt + returnBytes;
  const { stackBytes, contents } = stackFor(program, frames, workBytes, MAX_WORK_BYTES, ramBytes);
  const returnsAt = stackAt + contents.length;
  const memoryAt = returnsAt + returnBytes;
  if (memoryAt > MAX_WORK_BYTES) {
    refuse("the cart", `its globals and calls need more than ${MAX_WORK_BYTES} bytes of RAM`);
  }
  const ram = new Uint8Array(memoryAt + program.memory.length);
  ram.set(
    words.flatMap((word) => littleEndian(word, WORD_BYTES)),
    frames.firstGlobal * WORD_BYTES,
  );
  ram.set(contents, stackAt);
  ram.set(program.memory, memoryAt);

  const data = ram.subarray(0, ram.findLastIndex((byte) => byte !== 0) + 1);
  if (data.length > MAX_DATA_BYTES)
    refuse("the cart", `its data ends beyond ${MAX_DATA_BYTES} bytes of RAM`);

  const entries = dictionary.entries(memoryAt);
  const code = new Uint8Array(layout.end);
  code.set(entries.flatMap((entry) => littleEndian(entry, ADDRESS_BYTES)));
  assemble(layout, opcodes, { dictionary, memoryAt }, code);

  const addressOf = (index: number): number => layout.functionAddresses.get(index)!;
  const header: Record<(typeof HEADER_FIELDS)[number], number> = {
    dictionary_at: (HEADER_FIELDS.length + dictionary.listed.length) * ADDRESS_BYTES,
    data_at: layout.end,
    data_length: data.length,
    start: program.start === undefined ? 0 : addressOf(program.start),
    returns_at: returnsAt,
    memory_at: memoryAt,
  };
  const front = [
    ...HEADER_FIELDS.map((field) => header[field]),
    ...dictionary.listed.map(addressOf).reverse(),
  ];
  const bytes = Buffer.concat([
    Uint8Array.from(front.flatMap((value) => littleEndian(value, ADDRESS_BYTES))),
    code,
    packData(data),
  ]);
  return { ...layout, dictionary, opcodes, bytes, workBytes: memoryAt, stackBytes };
}
