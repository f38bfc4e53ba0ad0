/** Guesses how often each block runs, from the shape of the code alone. */
import { VISIT } from "../asc/roots/runtime-names.ts";
import { HeapExport } from "../heap-exports.ts";
import { stepsOf, successors } from "../wasm3/program.ts";
import type { Block, Program, Routine, Step } from "../wasm3/program.ts";
import { callGroups, calleeOf } from "./calls.ts";
import { Graph } from "./graph.ts";

/** Of every loop, and of recursion. */
const TURNS = 16;
/** How likely a branch is to lead to a long call, beside one that does not. */
const DETOUR_ODDS = 1 / 64;
/** A function with more steps takes so long that the call itself hardly counts. */
const SHORT_STEPS = { leaf: 64, caller: 24 };
/** A collection is rare, but the cart stands still for it. So each call is taken to have a short one. */
const VISITS = 32;
/** Code that runs this often in one call from the host is worth some flash. */
export const HOT = 2;

/** The runs of each block in one call from the host. The start function's have none. */
export type Heat = Map<Block, number>;

const stops = ({ steps }: Block): boolean => steps.at(-1)?.name === "Unreachable";
const isCall = ({ name }: Step): boolean => name === "Call";

export function isShort(routine: Routine): boolean {
  // It is called for every field of every class, so one fast copy serves better than many.
  if (routine.name === VISIT) return false;
  const steps = stepsOf(routine);
  const calls = routine.blocks.some((block) => !stops(block) && block.steps.some(isCall));
  return steps.length <= SHORT_STEPS[calls ? "caller" : "leaf"] && steps[0]?.name !== "Import";
}

/** Says of a step whether it calls a function that is not short. */
export function longCalls({ routines }: Program): (step: Step) => boolean {
  const long = new Set(routines.filter((one) => !isShort(one)).map(({ index }) => index));
  return (step) => long.has(calleeOf(step)!);
}

/** The branches of a function, and how likely each is. */
export class Odds {
  readonly graph: Graph;
  /** Those from which a trap or a long call is certain, before control joins any other path. */
  private readonly slow = new Set<Block>();

  constructor(routine: Routine, isLongCall: (step: Step) => boolean) {
    this.graph = new Graph(routine);
    for (const block of this.graph.order.toReversed()) {
      const next = successors(block);
      const leadsThere = next.length > 0 && next.every((one) => this.slow.has(one));
      const isSlow = stops(block) || block.steps.some(isLongCall) || leadsThere;
      if (isSlow && this.graph.predecessors(block).length === 1) this.slow.add(block);
    }
  }

  /** Whether the branch is for an error, or for rare work such as growing an array. */
  isDetour(from: Block, to: Block): boolean {
    if (!this.slow.has(to)) return false;
    const isOrdinary = (other: Block): boolean =>
      !this.slow.has(other) && this.graph.loopsLeft(from, other).length === 0;
    return successors(from).some((other) => other !== to && (stops(to) || isOrdinary(other)));
  }

  /** The runs of each block in one call of the function. */
  runs(): Heat {
    const { graph } = this;
    const runs: Heat = new Map(graph.order.map((block, place) => [block, Number(place === 0)]));
    for (const block of graph.order) {
      if (graph.loops.has(block)) runs.set(block, runs.get(block)! * TURNS);
      const next = successors(block);
      const total = next.reduce((sum, to) => sum + this.oddsOf(block, to), 0) || 1;
      for (const to of next.filter((one) => !graph.goesBack(block, one))) {
        runs.set(to, runs.get(to)! + (runs.get(block)! * this.oddsOf(block, to)) / total);
      }
    }
    return runs;
  }

  private oddsOf(from: Block, to: Block): number {
    if (stops(to)) return 0;
    if (this.isDetour(from, to)) return DETOUR_ODDS;
    return 1 / (TURNS - 1) ** this.graph.loopsLeft(from, to).length;
  }
}

export function heatOf(program: Program): Heat {
  const heat: Heat = new Map();
  const isLongCall = longCalls(program);
  const calls = new Map(program.exports.map(({ index }) => [index, 1]));
  for (const { name, index } of program.routines) {
    if (name === HeapExport.Collect) calls.set(index, 1);
    if (name === VISIT) calls.set(index, VISITS);
  }
  const callsOf = (index: number): number => calls.get(index) ?? 0;
  for (const { routines, isRecursive } of callGroups(program).toReversed()) {
    const entries = routines.reduce((sum, { index }) => sum + callsOf(index), 0);
    for (const routine of routines) {
      for (const [block, runs] of new Odds(routine, isLongCall).runs()) {
        heat.set(block, runs * entries * (isRecursive ? TURNS : 1));
        for (const callee of block.steps.flatMap((step) => calleeOf(step) ?? [])) {
          calls.set(callee, callsOf(callee) + heat.get(block)!);
        }
      }
    }
  }
  return heat;
}
