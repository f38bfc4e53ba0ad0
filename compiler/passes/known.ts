/**
 * Uses what is known at each step: a value that was copied, worked out, stored or tested on every
 * path to it. Inlining leaves much of that, such as a second check of the same index.
 */
import { WORD_BYTES, constant, isConditional } from "../wasm3/program.ts";
import { outcome, samePlace } from "../wasm3/program.ts";
import type { Block, Operand, Routine, Step } from "../wasm3/program.ts";
import { isComparison } from "./canonical.ts";
import { overwrites } from "./effects.ts";
import { fold } from "./fold.ts";
import { Graph } from "./graph.ts";

/** This operation on these inputs would give `value`. A Move of a place gives what it holds. */
interface Fact extends Pick<Step, "name" | "inputs"> {
  value: Operand;
}

/** The oldest go first, which keeps the pass quick in a long function. */
const MAX_FACTS = 48;
const WORD_LOAD = "i32_Load_i32_s";
const WORD_STORE = "i32_Store_i32_ss";
const COMPUTATION = /^[iu]32_(?!Store)/;

function isSame(a: Operand, b: Operand): boolean {
  return a.kind === "constant" ? b.kind === "constant" && a.value === b.value : samePlace(a, b);
}

function lookUp(facts: Fact[], name: string, inputs: Operand[]): Operand | undefined {
  return facts.findLast(
    (fact) => fact.name === name && fact.inputs.every((input, at) => isSame(input, inputs[at])),
  )?.value;
}

/** Only another field of the same object is certain to lie elsewhere. */
function mayChangeLoad({ name, inputs, output }: Step, [base, offset]: Operand[]): boolean {
  if (!name.includes("Store")) return output?.kind === "field" || /^(Mem|Call$)/.test(name);
  const [storeBase, storeOffset] = inputs.slice(-2);
  if (!isSame(base, storeBase) || offset.kind !== "constant" || storeOffset.kind !== "constant")
    return true;
  return Math.abs(offset.value - storeOffset.value) < WORD_BYTES;
}

function outlasts({ name, inputs, value }: Fact, step: Step): boolean {
  if (overwrites(step, value) || inputs.some((input) => overwrites(step, input))) return false;
  return !(name.includes("Load") && mayChangeLoad(step, inputs));
}

function rewrite(step: Step, facts: Fact[]): void {
  step.inputs = step.inputs.map((input) => lookUp(facts, "Move", [input]) ?? input);
  let value =
    fold(step) ?? (step.name === "Move" ? undefined : lookUp(facts, step.name, step.inputs));
  if (value?.kind === "slot") value = lookUp(facts, "Move", [value]) ?? value;
  // A comparison fuses with its jump, unless its result must be kept.
  if (!value || (isComparison(step) && value.kind !== "constant")) return;
  [step.name, step.inputs] = ["Move", [value]];
}

function factOf({ name, inputs, output }: Step): Fact | undefined {
  if (name === WORD_STORE) {
    const isSteady = inputs.every(({ kind }) => kind !== "field");
    return isSteady ? { name: WORD_LOAD, inputs: inputs.slice(1), value: inputs[0] } : undefined;
  }
  if (!output || inputs.some((input) => samePlace(output, input))) return undefined;
  if (name === "Move") {
    const isWorthIt = output.kind === "slot" || inputs[0].kind === "constant";
    return isWorthIt ? { name, inputs: [output], value: inputs[0] } : undefined;
  }
  return COMPUTATION.test(name) ? { name, inputs, value: output } : undefined;
}

/** Adds how the block's last comparison came out, on the way to one of its successors. */
function factsOnWay(from: Block, to: Block, facts: Fact[]): Fact[] {
  const jump = from.steps.at(-1)!;
  if (!isConditional(jump) || outcome(from, true) === outcome(from, false)) return facts;
  const test = facts.findLast(
    (fact) => isComparison(fact) && samePlace(fact.value, jump.inputs[0]),
  );
  return test
    ? [...facts, { ...test, value: constant(Number(outcome(from, false) === to)) }]
    : facts;
}

export function useWhatIsKnown(routine: Routine): void {
  const graph = new Graph(routine);
  const after = new Map<Block, Fact[]>();
  const factsBefore = (block: Block): Fact[] => {
    const loop = [...(graph.loops.get(block) ?? [])];
    if (loop.includes(routine.blocks[0])) return [];
    const [first = [], ...others] = graph
      .predecessors(block)
      .filter((from) => !graph.goesBack(from, block))
      .map((from) => factsOnWay(from, block, after.get(from)!));
    const repeated = loop.flatMap(({ steps }) => steps);
    return first.filter(
      (fact) =>
        others.every((facts) => facts.includes(fact)) &&
        repeated.every((step) => outlasts(fact, step)),
    );
  };
  for (const block of graph.order) {
    let facts = factsBefore(block);
    for (const step of block.steps) {
      rewrite(step, facts);
      facts = facts.filter((fact) => outlasts(fact, step)).concat(factOf(step) ?? []);
      facts = facts.slice(-MAX_FACTS);
    }
    after.set(block, facts);
  }
}
