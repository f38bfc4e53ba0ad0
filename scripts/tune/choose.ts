/** Chooses the executor's operations by net gain: what each saves in the code, less its own size. */
import { bytesForSpeed, price } from "../../compiler/pack/costs.ts";
import { coverer, user, type Cover, type Use, type Weight } from "../../compiler/pack/cover.ts";
import type { Lookup } from "../../compiler/pack/dictionary.ts";
import type { Run } from "../../compiler/pack/lower.ts";
import type { Operation } from "../../compiler/pack/operation.ts";
import { groupStretches, propose } from "./candidates.ts";

/**
 * Of the 256. With 40 more, Tetris takes 6% fewer cycles but 560 more bytes, and then Classic, Marathon
 * and the remote no longer share a C6.
 */
const MAX_OPCODES = 224;
/** What an opcode would save if it were left to a function. */
const OPCODE_BYTES = 4;
const ROUNDS = 4;
/** A few stretches as cold as this cannot pay for an operation, and are not worth trying. */
const NEGLIGIBLE_WEIGHT = 0.1;

/** A cart's code, with its dictionary and with what time is worth in it. */
export interface Sample {
  runs: Run[];
  dictionary: Lookup;
  weight: Weight;
  /** Those of the general operations that it uses, and of its most called functions. */
  opcodesTaken: number;
}

interface Candidate {
  operation: Operation;
  uses: Use[];
  price: number;
  forSpeed: number;
  /** As last worked out. */
  gain: number;
}

function gainOf({ uses, price, forSpeed }: Candidate, covers: Map<Run, Cover>): number {
  let gain = -price;
  for (const use of uses) {
    const saving = covers.get(use.run)!.saving(use);
    if (saving > 0) gain += saving - forSpeed;
  }
  return gain;
}

/** The proposals that would pay for themselves if nothing else were chosen. */
function candidatesFor({ runs, dictionary, weight }: Sample, covers: Map<Run, Cover>): Candidate[] {
  return groupStretches(runs).flatMap((stretches) => {
    const weights = stretches.flatMap(({ items }) => items.map(weight));
    if (stretches.length < 3 && weights.every((bytes) => bytes < NEGLIGIBLE_WEIGHT)) return [];
    const proposals = stretches.flatMap(({ items }) => propose(items, dictionary));
    return [...new Map(proposals.map((operation) => [operation.text, operation])).values()]
      .map((operation) => {
        const use = user(operation, weight);
        const uses = stretches.flatMap((stretch) => use(stretch, dictionary) ?? []);
        return {
          operation,
          uses,
          price: price(operation) + OPCODE_BYTES,
          forSpeed: bytesForSpeed(operation),
          gain: 0,
        };
      })
      .filter((candidate) => gainOf(candidate, covers) > 0);
  });
}

/** The operations that are worth adding to the general ones. */
export function choose(sample: Sample, generals: Operation[]): Operation[] {
  const cover = coverer(generals, sample.weight);
  const covers = new Map(sample.runs.map((run) => [run, cover(run, sample.dictionary)]));
  const candidates = candidatesFor(sample, covers);
  const chosen = new Set<Candidate>();

  const add = (candidate: Candidate): void => {
    chosen.add(candidate);
    for (const use of candidate.uses) covers.get(use.run)!.add(use);
  };

  /** Takes the best again and again. Gains mostly fall, so only the leader's is worked out afresh. */
  const fill = (): void => {
    for (const candidate of candidates) candidate.gain = gainOf(candidate, covers);
    const queue = candidates.filter(({ gain }) => gain > 0).sort((a, b) => a.gain - b.gain);
    while (queue.length > 0 && sample.opcodesTaken + chosen.size < MAX_OPCODES) {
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
  return [...chosen].map(({ operation }) => operation);
}
