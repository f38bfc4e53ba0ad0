/** Proposes operations for every short stretch of the code. */
import type { Operand } from "../program.ts";
import { builtIn, direct, general } from "../pack/encodings.ts";
import type { Encoding } from "../pack/encodings.ts";
import type { Item, Run } from "../pack/lower.ts";
import { canDiscardRegister, operation } from "../pack/operation.ts";
import type { Operation } from "../pack/operation.ts";

const MAX_FUSED = 4;

/** Items that one operation could run, from `start` in the run. */
export interface Stretch {
  run: Run;
  start: number;
  items: Item[];
}

/** The kinds of operand that a proposal reads directly, from the most general to the fastest. */
const STYLES: Operand["kind"][][] = [
  ["register", "target"],
  ["register", "target", "constant"],
  ["register", "target", "constant", "slot"],
  ["register", "target", "constant", "slot", "field"],
];

/** All stretches, grouped by the names of their items. */
export function groupStretches(runs: Run[]): Stretch[][] {
  const groups = new Map<string, Stretch[]>();
  for (const run of runs) {
    for (let start = 0; start < run.items.length; start++) {
      for (let end = start + 1; end <= Math.min(start + MAX_FUSED, run.items.length); end++) {
        const items = run.items.slice(start, end);
        const key = items.map(({ name, operands }) => `${name}/${operands.length}`).join();
        if (!groups.has(key)) groups.set(key, []);
        groups.get(key)!.push({ run, start, items });
      }
    }
  }
  return [...groups.values()];
}

function isZeroOffset({ name, operands }: Item, operand: Operand): boolean {
  const isOffset = /^i32_(Load|Store)/.test(name) && operand === operands.at(-1);
  return isOffset && operand.kind === "constant" && operand.value === 0;
}

/** Each style, as it is and with each one of the constants built in. */
export function propose(items: Item[]): Operation[] {
  const discards = items.some((item) => item.setsRegister) && canDiscardRegister(items);
  const constants = items.flatMap((item) =>
    item.operands.filter(({ kind }) => kind === "constant"),
  );
  return [undefined, ...constants].flatMap((fixed) =>
    STYLES.map((style) => {
      const encode = (item: Item, operand: Operand): Encoding => {
        if (operand.kind === "constant" && (operand === fixed || isZeroOffset(item, operand))) {
          return builtIn(operand.value);
        }
        return style.includes(operand.kind) ? direct(operand) : general(operand);
      };
      const parts = items.map((item) => ({
        name: item.name,
        encodings: item.operands.map((operand) => encode(item, operand)),
      }));
      return operation(parts, discards);
    }),
  );
}
