// The packed code as blocks that run from end to end, each with the cycles that it takes.
import type { Instruction } from "../pack/assemble.ts";
import { END_CHAIN } from "../pack/chains.ts";
import type { Dictionary } from "../pack/dictionary.ts";
import type { Packed } from "../pack/index.ts";
import { type Item, leaves } from "../pack/lower.ts";
import { stageFor } from "../pack/opcodes.ts";
import { CALL_LISTED, nameInC, stagedOperands } from "../pack/operation.ts";
import type { Block, Operand, Routine } from "../wasm3/program.ts";
import { cyclesOf } from "./operation-cycles.ts";

export interface Exit {
  to: TimedBlock;
  /** What going this way adds. */
  cycles: number;
}

/** Its cycles leave out those of the functions that it calls. */
export interface TimedBlock {
  routine: Routine;
  address: number;
  items: Item[];
  cycles: number;
  exits: Exit[];
}

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function cyclesThrough({ operation, items }: Instruction, dictionary: Dictionary): number {
  const staging = (operands: Operand[]): number =>
    sum(operands.map((operand) => cyclesOf(stageFor(operand, dictionary)).through));
  const [first, second] = items[0].operands;
  const isListed = first?.kind === "function" && dictionary.opcodeOf(first.index) !== undefined;
  const { through, each = 0 } = cyclesOf(isListed ? CALL_LISTED : nameInC(operation));
  if (second?.kind === "arguments") {
    // An argument without a tag takes about as long as staging it would.
    const untagged = second.values.filter((value) => dictionary.tagOf(value) === undefined);
    return through + each * second.values.length + staging(untagged);
  }
  const savedWords = /Save|Restore/.test(items[0].name) && second.kind === "constant";
  const staged = stagedOperands(operation, items, dictionary);
  return through + (savedWords ? each * second.value : 0) + staging(staged);
}

function targetsOf({ operands }: Item): Block[] {
  const last = operands.at(-1);
  return last?.kind === "table"
    ? [...new Set(last.blocks)]
    : last?.kind === "target"
      ? [last.block]
      : [];
}

export function timedBlocksOf({ instructions, dictionary }: Packed): TimedBlock[] {
  const blocks: TimedBlock[] = [];
  const labelled = new Map<Block, TimedBlock>();
  const jumps: { from: TimedBlock; to: Block; cycles: number }[] = [];
  let [isOpen, runsOn] = [false, false];
  instructions.forEach((instruction, at) => {
    const { run, start, items, operation, address } = instruction;
    // The parts of a fused operation share its time equally.
    const share = cyclesThrough(instruction, dictionary) / items.length;
    const { taken, through } = cyclesOf(nameInC(operation));
    items.forEach((item, part) => {
      const labels = start === 0 && part === 0 ? run.labels : [];
      if (!isOpen || labels.length > 0) {
        const begun: TimedBlock = {
          routine: run.routine,
          address,
          items: [],
          cycles: 0,
          exits: [],
        };
        if (runsOn) blocks.at(-1)!.exits.push({ to: begun, cycles: 0 });
        labels.forEach((label) => labelled.set(label, begun));
        blocks.push(begun);
      }
      const block = blocks.at(-1)!;
      block.items.push(item);
      block.cycles += share;
      runsOn = !leaves(item) || item.name === "Call";
      const more = runsOn ? (taken ?? through) - (through * (part + 1)) / items.length : 0;
      targetsOf(item).forEach((to) => jumps.push({ from: block, to, cycles: more }));
      isOpen = runsOn && targetsOf(item).length === 0;
    });
    if (operation.isLink && runsOn && !instructions[at + 1].operation.isLink) {
      blocks.at(-1)!.cycles += cyclesOf(END_CHAIN).through;
    }
  });
  for (const { from, to, cycles } of jumps) from.exits.push({ to: labelled.get(to)!, cycles });
  return blocks;
}
