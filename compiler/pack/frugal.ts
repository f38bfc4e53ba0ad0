/** An operation takes flash itself, so a cart that is short of it does without those it uses little. */
import { GENERAL } from "../operations/general.ts";
import { price } from "./costs.ts";
import { type Use, coverer } from "./cover.ts";
import { BOUNDLESS } from "./dictionary.ts";
import type { Run } from "./lower.ts";
import type { Operation } from "./operation.ts";

/** Its place in the table of opcodes, and its own dispatch if it has one. */
const flashOf = (operation: Operation): number => price(operation) + 2 + (operation.isHot ? 10 : 0);

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** The general operations, and those others that save more bytes in this code than they take. */
export function thoseThatPay(operations: readonly Operation[], runs: Run[]): Operation[] {
  const pathsWith = (some: readonly Operation[], of: Run[]): [Run, Use[]][] => {
    const cover = coverer(some, () => 0);
    return of.map((run) => [run, cover(run, BOUNDLESS).path()]);
  };
  const flashWith = (paths: Map<Run, Use[]>): number => {
    const uses = [...paths.values()].flat();
    const used = new Set(uses.map(({ operation }) => operation));
    return sum(uses.map(({ bytes }) => bytes)) + sum([...used].map(flashOf));
  };
  let paths = new Map(pathsWith(operations, runs));
  let flash = flashWith(paths);
  const runsUsing = (operation: Operation): Run[] =>
    runs.filter((run) => paths.get(run)!.some((use) => use.operation === operation));

  const isGeneral = ({ text }: Operation): boolean => GENERAL.includes(text);
  const counts = new Map(operations.map((operation) => [operation, runsUsing(operation).length]));
  let kept = operations.filter((operation) => isGeneral(operation) || counts.get(operation)! > 0);
  const optional = kept.filter((operation) => !isGeneral(operation));
  for (const operation of optional.sort((a, b) => counts.get(a)! - counts.get(b)!)) {
    const others = kept.filter((other) => other !== operation);
    const without = new Map([...paths, ...pathsWith(others, runsUsing(operation))]);
    const flashWithout = flashWith(without);
    if (flashWithout <= flash) [kept, paths, flash] = [others, without, flashWithout];
  }
  return kept;
}
