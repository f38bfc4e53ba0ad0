/** Chooses the executor's operations by net gain: what each saves in the code, less its own size. */
import { groupStretches, propose } from "./candidates.ts";
import type { Stretch } from "./candidates.ts";
import { Cover } from "../pack/cover.ts";
import type { Use } from "../pack/cover.ts";
import type { Context } from "../pack/encodings.ts";
import type { Item, Run } from "../pack/lower.ts";
import { fits, generalOperation, operandBytes, overheads, price } from "../pack/operation.ts";
import type { Operation } from "../pack/operation.ts";

/** An index is a byte, and 0 is the exit. */
const MAX_OPERATIONS = 255;
const ROUNDS = 3;
/** One or two stretches as cold as this cannot pay for an operation, and are not worth trying. */
const NEGLIGIBLE_WEIGHT = 0.25;

/** How many bytes of flash it is worth to save one instruction in this item. */
export type Weight = (item: Item) => number;

/** An operation and all the stretches that have its parts' names. */
export interface Choice {
  operation: Operation;
  stretches: Stretch[];
}

interface Candidate extends Choice {
  uses: Use[];
  price: number;
  /** As last worked out. */
  gain: number;
}

function usesOf({ operation, stretches }: Choice, context: Context, weight: Weight): Use[] {
  const instructions = overheads(operation);
  return stretches
    .filter(({ items }) => fits(operation, items))
    .map((stretch) => {
      const bytes = 1 + operandBytes(operation, stretch.items, context).length;
      const cost = stretch.items.reduce(
        (sum, item, i) => sum + weight(item) * instructions[i],
        bytes,
      );
      return { run: stretch.run, start: stretch.start, items: stretch.items, operation, cost };
    });
}

/** The general operations that the code needs; with them any run can be covered. */
export function generalChoices(runs: Run[]): Choice[] {
  return groupStretches(runs)
    .filter(([{ items }]) => items.length === 1)
    .map((stretches) => ({ operation: generalOperation(stretches[0].items[0]), stretches }));
}

export function coverRuns(
  runs: Run[],
  choices: Choice[],
  context: Context,
  weight: Weight,
): Map<Run, Cover> {
  const covers = new Map(runs.map((run) => [run, new Cover(run.items.length)]));
  for (const choice of choices) {
    for (const use of usesOf(choice, context, weight)) covers.get(use.run)!.add(use);
  }
  return covers;
}

function gainOf({ uses, price }: Candidate, covers: Map<Run, Cover>): number {
  return uses.reduce((sum, use) => sum + covers.get(use.run)!.saving(use), -price);
}

/** The proposals that would pay for themselves if nothing else were chosen. */
function candidatesFor(
  runs: Run[],
  covers: Map<Run, Cover>,
  context: Context,
  weight: Weight,
): Candidate[] {
  return groupStretches(runs).flatMap((stretches) => {
    const weights = stretches.flatMap(({ items }) => items.map(weight));
    if (stretches.length < 3 && weights.every((bytes) => bytes < NEGLIGIBLE_WEIGHT)) return [];
    const proposals = stretches.flatMap(({ items }) => propose(items));
    return [...new Map(proposals.map((operation) => [operation.name, operation])).values()]
      .map((operation) => {
        const uses = usesOf({ operation, stretches }, context, weight);
        return { operation, stretches, uses, price: price(operation), gain: 0 };
      })
      .filter((candidate) => gainOf(candidate, covers) > 0);
  });
}

export function choose(runs: Run[], context: Context, weight: Weight): Choice[] {
  const generals = generalChoices(runs);
  const covers = coverRuns(runs, generals, context, weight);
  const candidates = candidatesFor(runs, covers, context, weight);
  const chosen = new Set<Candidate>();

  const add = (candidate: Candidate): void => {
    chosen.add(candidate);
    for (const use of candidate.uses) covers.get(use.run)!.add(use);
  };

  /** Takes the best again and again. Gains mostly fall, so only the leader's is worked out afresh. */
  const fill = (): void => {
    for (const candidate of candidates) candidate.gain = gainOf(candidate, covers);
    const queue = candidates.filter(({ gain }) => gain > 0).sort((a, b) => a.gain - b.gain);
    while (queue.length > 0 && generals.length + chosen.size < MAX_OPERATIONS) {
      const leader = queue.pop()!;
      leader.gain = gainOf(leader, covers);
      if (leader.gain <= 0) continue;
      const place = queue.findLastIndex(({ gain }) => gain <= leader.gain) + 1;
      if (place === queue.length) add(leader);
      else queue.splice(place, 0, leader);
    }
  };

  /** Gives back the early choices that later ones have made too dear. */
  const prune = (): void => {
    for (const candidate of [...chosen]) {
      chosen.delete(candidate);
      for (const { run } of candidate.uses) covers.get(run)!.remove(candidate.operation);
      if (gainOf(candidate, covers) > 0) add(candidate);
    }
  };

  for (let round = 0; round < ROUNDS; round++) {
    fill();
    prune();
  }
  return [...generals, ...chosen];
}
