/** Gives every instruction its address and its bytes. */
import { slot } from "../wasm3/program.ts";
import type { Block, Operand, Routine, Target } from "../wasm3/program.ts";
import { refuse } from "../wasm3/refusal.ts";
import { type Chain, chainsOf } from "./chains.ts";
import type { Coverer, Use } from "./cover.ts";
import type { Lookup } from "./dictionary.ts";
import { TAGGED, spelledOut } from "./encodings.ts";
import type { Context } from "./encodings.ts";
import type { Run } from "./lower.ts";
import { stageFor } from "./opcodes.ts";
import { nameInC, stagedOperands } from "./operation.ts";

/** Functions are found by a 16-bit offset, and a far branch has a signed one. */
const MAX_CODE_BYTES = 0xffff;
const MAX_FUNCTION_BYTES = 0x7fff;
const MAX_BYTE = 0xff;

export interface Instruction extends Use {
  /** Of its first Stage, if it has any, or else of its opcode. */
  address: number;
}

export interface Layout {
  instructions: Instruction[];
  /** By function index: where its count of parameters lies. The code follows that. */
  functionAddresses: Map<number, number>;
  blockAddresses: Map<Block, number>;
  chains: Map<Use, Chain>;
  end: number;
}

function targetsOf({ items }: Pick<Run, "items">): Target[] {
  return items.map(({ operands }) => operands.at(-1)).filter((last) => last?.kind === "target");
}

/** The word of the first parameter, if there is one, and then their count. */
function headerOf({ parameterSlots }: Routine): number[] {
  return [...parameterSlots.slice(0, 1), parameterSlots.length];
}

/** Hopes that a byte reaches every target. */
export function aimBranches(runs: Run[]): void {
  const passed = new Set<Block>();
  for (const run of runs) {
    run.labels.forEach((label) => passed.add(label));
    for (const target of targetsOf(run)) target.reach = passed.has(target.block) ? "back" : "ahead";
  }
}

function place(paths: Map<Run, Use[]>, first: number): Layout {
  const layout: Layout = {
    instructions: [],
    functionAddresses: new Map(),
    blockAddresses: new Map(),
    chains: new Map(),
    end: first,
  };
  for (const [{ routine, labels }, uses] of paths) {
    if (!layout.functionAddresses.has(routine.index)) {
      layout.end += headerOf(routine).length;
      layout.functionAddresses.set(routine.index, layout.end - 1);
    }
    labels.forEach((label) => layout.blockAddresses.set(label, layout.end));
    uses.forEach(({ run, start, items, operation, bytes, cost }) => {
      layout.instructions.push({ run, start, items, operation, bytes, cost, address: layout.end });
      layout.end += bytes;
    });
    if (layout.end > MAX_CODE_BYTES)
      refuse(routine.name, `it ends beyond ${MAX_CODE_BYTES} bytes of code`);
    if (layout.end - layout.functionAddresses.get(routine.index)! > MAX_FUNCTION_BYTES) {
      refuse(
        routine.name,
        `it is longer than the ${MAX_FUNCTION_BYTES} bytes that a branch can cross`,
      );
    }
  }
  return layout;
}

/** The distance counts from somewhere in the instruction, so it is tried from both ends. */
function outOfReach(instruction: Instruction, { blockAddresses }: Layout): Target[] {
  return targetsOf(instruction).filter(({ block, reach }) => {
    const fromStart = blockAddresses.get(block)! - (instruction.address + 1);
    return reach !== "far" && (fromStart > MAX_BYTE || instruction.bytes - fromStart > MAX_BYTE);
  });
}

/** Covers the runs, and covers again those whose branches turn out to be far. */
export function layOut(runs: Run[], cover: Coverer, dictionary: Lookup, first: number): Layout {
  aimBranches(runs);
  const paths = new Map<Run, Use[]>();
  for (let stale = new Set(runs); ;) {
    for (const run of stale) paths.set(run, cover(run, dictionary).path());
    const layout = place(paths, first);
    stale = new Set();
    for (const instruction of layout.instructions) {
      for (const target of outOfReach(instruction, layout)) {
        target.reach = "far";
        stale.add(instruction.run);
      }
    }
    if (stale.size === 0) return { ...layout, chains: chainsOf(layout.instructions) };
  }
}

/** Writes the code into `bytes`, at the layout's addresses. `numbered` has each opcode's C function. */
export function assemble(
  layout: Layout,
  numbered: readonly string[],
  { dictionary, memoryAt }: Pick<Context, "dictionary" | "memoryAt">,
  bytes: Uint8Array,
): void {
  const opcodes = new Map(numbered.map((name, opcode) => [name, opcode]));
  let at = 0;
  const write = (values: number[]): void => values.forEach((value) => (bytes[at++] = value));
  let afterOpcode = 0;
  const context: Context = {
    dictionary,
    memoryAt,
    distanceTo: (block) => layout.blockAddresses.get(block)! - afterOpcode,
    addressOf: (index) => layout.functionAddresses.get(index)!,
  };
  for (const instruction of layout.instructions) {
    const { run, operation, items, address } = instruction;
    const header =
      context.addressOf(run.routine.index) === address - 1 ? headerOf(run.routine) : [];
    at = address - header.length;
    write(header);

    const staged = stagedOperands(operation, items, dictionary);
    for (const operand of staged) {
      const encoding = spelledOut(operand, dictionary);
      write([opcodes.get(stageFor(operand, dictionary))!, ...encoding.bytes(operand, context)]);
    }
    // Each Stage moves the earlier ones up a word.
    let stagedWord = staged.length;
    const orStaged = (operand: Operand): Operand =>
      dictionary.tagOf(operand) === undefined ? slot(stagedWord--) : operand;

    const [callee] = items[0].operands;
    const listed = callee?.kind === "function" ? dictionary.opcodeOf(callee.index) : undefined;
    const name = layout.chains.get(instruction)?.name ?? nameInC(operation);
    // A link within a chain keeps the byte, unread, so that its address is its own.
    write([listed ?? opcodes.get(name) ?? 0]);
    // A link steps past itself, and the byte that follows, before it branches.
    afterOpcode = operation.isLink ? address + instruction.bytes + 1 : at;
    items.forEach(({ operands }, part) =>
      operation.parts[part].encodings.forEach((encoding, position) => {
        const operand = operands[position];
        write(encoding.bytes(encoding === TAGGED ? orStaged(operand) : operand, context));
      }),
    );
  }
}
