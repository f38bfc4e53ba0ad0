import type { Operand, Program } from "../program.ts";
import { refuse } from "../refuse.ts";
import { UNPLACED, assemble } from "./assemble.ts";
import type { Assembly } from "./assemble.ts";
import { choose, coverRuns, generalChoices } from "../tune/choose.ts";
import type { Choice, Weight } from "../tune/choose.ts";
import type { Use } from "./cover.ts";
import { Dictionary } from "./dictionary.ts";
import { TAGGED } from "./encodings.ts";
import type { Context } from "./encodings.ts";
import { lower } from "./lower.ts";
import type { Run } from "./lower.ts";
import type { Operation } from "./operation.ts";

/**
 * The trade between flash and time: the bytes worth spending on one instruction in a step that
 * takes all the time. A step's weight goes with the square root of its share, so that rare work
 * that a player waits for, such as a row clear, counts for something beside the idle step.
 */
const BYTES_PER_INSTRUCTION = 50;
/** Dispatching in the operation itself saves an instruction, for this many bytes. */
const OWN_DISPATCH_BYTES = 8;
/** A branch across more steps than this is unlikely to fit in a byte. */
const NEAR_STEPS = 56;
const MAX_BYTE = 0xff;

export interface Packed extends Assembly {
  dictionary: Dictionary;
  /** Those in use. An operation's index is its place here plus one. */
  operations: Operation[];
  /** Those that run often enough to have a dispatch of their own. */
  hot: Set<Operation>;
}

function checkWidths({ routine, items }: Run): void {
  for (const { operands, origin = routine.name } of items) {
    for (const operand of operands) {
      if (operand.kind === "table" && operand.blocks.length - 1 > MAX_BYTE) {
        refuse(origin, `a br_table has more than ${MAX_BYTE} cases`);
      }
      if (operand.kind === "global" && operand.index > MAX_BYTE) {
        refuse(origin, `global ${operand.index} is beyond the first ${MAX_BYTE + 1}`);
      }
    }
  }
}

/** A first guess, so that the choice of operations knows which branches are far. */
function markFarBranches(runs: Run[]): void {
  const items = runs.flatMap((run) => run.items);
  const positions = new Map(items.map((item, position) => [item, position]));
  const labels = new Map(
    runs.flatMap((run) => run.labels.map((label) => [label, positions.get(run.items[0])!])),
  );
  items.forEach(({ operands }, position) => {
    for (const operand of operands) {
      if (operand.kind !== "target") continue;
      operand.far = Math.abs(labels.get(operand.block)! - position) > NEAR_STEPS;
    }
  });
}

function taggedOperands(uses: Use[]): Operand[] {
  return uses.flatMap(({ operation, items }) =>
    items.flatMap(({ operands }, part) =>
      operands.filter((_, position) => operation.parts[part].encodings[position] === TAGGED),
    ),
  );
}

export class Packer {
  readonly runs: Run[];
  private readonly slotTags: number;

  constructor(program: Program) {
    this.runs = program.routines.flatMap((routine) => lower(routine, program.imports));
    this.runs.forEach(checkWidths);
    this.slotTags = Math.max(1, ...program.routines.map((routine) => routine.frameSlots));
    markFarBranches(this.runs);
  }

  /** One general operation for each item, which is what a profile is taken from. */
  packPlainly(): Packed {
    return this.finish(generalChoices(this.runs), () => 0);
  }

  /** Operations chosen for this code, and for the counts in its items. */
  pack(): Packed {
    const total = this.runs.flatMap((run) => run.items).reduce((sum, item) => sum + item.count, 1);
    const weight: Weight = ({ count }) => BYTES_PER_INSTRUCTION * Math.sqrt(count / total);
    return this.finish(choose(this.runs, this.contextForAll(), weight), weight);
  }

  private contextFor(operands: Operand[]): Context {
    return { dictionary: new Dictionary(this.slotTags, operands), addresses: UNPLACED, here: 0 };
  }

  private contextForAll(): Context {
    return this.contextFor(this.runs.flatMap((run) => run.items.flatMap((item) => item.operands)));
  }

  private finish(choices: Choice[], weight: Weight): Packed {
    const cover = (context: Context): Use[] =>
      [...coverRuns(this.runs, choices, context, weight).values()].flatMap((run) => run.path());
    // Operands that are read directly need no entry, which makes room for others.
    const context = this.contextFor(taggedOperands(cover(this.contextForAll())));
    let assembly: Assembly;
    do {
      assembly = assemble(cover(context), context.dictionary);
      for (const target of assembly.outOfReach) target.far = true;
    } while (assembly.outOfReach.length > 0);

    const heat = new Map<Operation, number>();
    for (const { operation, items } of assembly.instructions) {
      heat.set(operation, (heat.get(operation) ?? 0) + weight(items[0]));
    }
    const operations = [...heat.keys()];
    const hot = new Set(
      operations.filter((operation) => heat.get(operation)! > OWN_DISPATCH_BYTES),
    );
    return { ...assembly, dictionary: context.dictionary, operations, hot };
  }
}
