/** The routines that stand for what is no function of the Wasm, so that every call is alike. */
import { REGISTER, constant, slot } from "./program.ts";
import type { Block, Routine, Signature, Step } from "./program.ts";

function slotsFor({ parameters }: Signature): number[] {
  return Array.from({ length: parameters }, (_, index) => index);
}

/** Hands its parameters to the host's import of that number. */
export function importStub(signature: Signature, number: number): Routine {
  const step: Step = { name: "Import", inputs: [constant(number)] };
  return { ...signature, parameterSlots: slotsFor(signature), blocks: [{ steps: [step] }] };
}

/**
 * call_indirect for one type, as a branch table of direct calls. The table never changes, so the
 * types are checked here and now. `targets` has a gap wherever the table holds no such function.
 */
export function dispatcher(signature: Signature, targets: (number | undefined)[]): Routine {
  const parameterSlots = slotsFor(signature);
  const values = parameterSlots.slice(0, -1).map(slot);
  const blockFor = (index: number | undefined): Block => ({
    steps:
      index === undefined
        ? [{ name: "NoFunction", inputs: [] }]
        : [
            { name: "Call", inputs: [...values, { kind: "function", index }], output: REGISTER },
            { name: "Return", inputs: signature.returnsValue ? [REGISTER] : [] },
          ],
  });
  const cases = [...targets.slice(0, targets.findLastIndex((t) => t !== undefined) + 1), undefined];
  const blocks = new Map(cases.map((index) => [index, blockFor(index)]));
  const branch: Step = {
    name: "BranchTable",
    inputs: [slot(values.length), { kind: "table", blocks: cases.map((c) => blocks.get(c)!) }],
  };
  return {
    ...signature,
    parameterSlots,
    blocks: [{ steps: [branch] }, ...blocks.values()],
    isDispatcher: true,
  };
}
