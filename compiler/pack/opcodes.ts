/** A cart has 256 opcodes, and the catalogue any number of operations. */
import type { Operand } from "../wasm3/program.ts";
import { GENERAL } from "../operations/general.ts";
import type { Chain } from "./chains.ts";
import type { Use } from "./cover.ts";
import type { Dictionary, Lookup } from "./dictionary.ts";
import { spelledOut } from "./encodings.ts";
import { CALL_LISTED, type Operation, nameInC, stagedOperands } from "./operation.ts";

export const OPCODES = 0x100;

export function stageFor(operand: Operand, dictionary: Lookup): string {
  return nameInC({ text: `Stage ${spelledOut(operand, dictionary).name}` });
}

/** The C function of each opcode: Exit, then one for each listed function, the operations in use and the chains. */
export function numberOpcodes(
  { instructions, chains }: { instructions: readonly Use[]; chains: Map<Use, Chain> },
  dictionary: Dictionary,
): string[] {
  const unchained = instructions.filter(({ operation }) => !operation.isLink);
  const used = unchained.flatMap(({ operation, items }) => [
    nameInC(operation),
    ...stagedOperands(operation, items, dictionary).map((operand) => stageFor(operand, dictionary)),
  ]);
  return [
    nameInC({ text: "Exit" }),
    ...dictionary.listed.map(() => CALL_LISTED),
    ...new Set(used),
    ...[...chains.values()].map(({ name }) => name),
  ];
}

/** The operations in use but for the `count` that run the fewest steps, and all the general ones. */
export function withoutLeastUsed(
  operations: readonly Operation[],
  uses: readonly Use[],
  count: number,
): Operation[] {
  const steps = new Map<Operation, number>();
  for (const { operation, items } of uses)
    steps.set(operation, (steps.get(operation) ?? 0) + items.length);
  const isGeneral = ({ text }: Operation): boolean => GENERAL.includes(text);
  const tuned = [...steps.keys()].filter((operation) => !isGeneral(operation));
  if (tuned.length === 0) throw new Error(`A cart needs more than ${OPCODES} general operations.`);
  const kept = new Set(tuned.sort((a, b) => steps.get(a)! - steps.get(b)!).slice(count));
  return operations.filter((operation) => isGeneral(operation) || kept.has(operation));
}
