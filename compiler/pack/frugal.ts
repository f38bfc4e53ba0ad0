/** An operation takes flash itself, so a cart that is short of it does without those it uses little. */
import { GENERAL } from "../operations/general.ts";
import { price } from "./costs.ts";
import { type Use, coverer } from "./cover.ts";
import type { Lookup } from "./dictionary.ts";
import type { Run } from "./lower.ts";
import type { Operation } from "./operation.ts";

/** With its place in the table of opcodes, and its own dispatch if it has one. */
const flashOf = (operation: Operation): number => price(operation) + 2 + (operation.isHot ? 10 : 0);

/** The instructions of each run, and the flash that they and their operations take. */
class Code {
  flash = 0;
  private readonly paths = new Map<Run, Use[]>();
  private readonly uses = new Map<Operation, Set<Use>>();

  usesOf(operation: Operation): Set<Use> {
    if (!this.uses.has(operation)) this.uses.set(operation, new Set());
    return this.uses.get(operation)!;
  }

  /** Gives the path that it replaces. */
  put(run: Run, path: Use[]): Use[] {
    const old = this.paths.get(run) ?? [];
    for (const use of old) {
      this.usesOf(use.operation).delete(use);
      this.flash -= this.costOf(use);
    }
    for (const use of path) {
      this.flash += this.costOf(use);
      this.usesOf(use.operation).add(use);
    }
    this.paths.set(run, path);
    return old;
  }

  /** The first use pays for the operation. */
  private costOf({ bytes, operation }: Use): number {
    return bytes + (this.usesOf(operation).size === 0 ? flashOf(operation) : 0);
  }
}

/** The general operations, and those others that save more bytes in this code than they take. */
export function thoseThatPay(
  operations: readonly Operation[],
  runs: Run[],
  dictionary: Lookup,
): Operation[] {
  const code = new Code();
  const coverAll = coverer(operations, () => 0);
  for (const run of runs) code.put(run, coverAll(run, dictionary).path());

  const countOf = (operation: Operation): number => code.usesOf(operation).size;
  const isGeneral = ({ text }: Operation): boolean => GENERAL.includes(text);
  let kept = operations.filter((operation) => isGeneral(operation) || countOf(operation) > 0);
  // One that is used more often than it has bytes nearly always pays, and is slow to try.
  const doubtful = kept.filter((one) => !isGeneral(one) && countOf(one) < flashOf(one));
  for (const operation of doubtful.sort((a, b) => countOf(a) - countOf(b))) {
    const others = kept.filter((other) => other !== operation);
    const cover = coverer(others, () => 0);
    const { flash } = code;
    const changed = [...new Set([...code.usesOf(operation)].map(({ run }) => run))];
    const before = changed.map((run) => code.put(run, cover(run, dictionary).path()));
    if (code.flash <= flash) kept = others;
    else changed.forEach((run, at) => code.put(run, before[at]));
  }
  return kept;
}
