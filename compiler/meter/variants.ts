// A function takes other cycles wherever the packed code has inlined it. So the simulator's Wasm
// has a variant of it for each different way.
import { Op, type Wasm, type WasmFunction } from "../wasm/reader.ts";
import type { Charges, Site } from "./charges.ts";

export interface Variant {
  original: WasmFunction;
  /** Its place among the functions. */
  index: number;
  /** By offset: what to charge before an instruction, and the function that a call goes to. */
  cycles: Map<number, number>;
  callees: Map<number, number>;
  /** False for a function that only a desktop calls. */
  isOnChip: boolean;
}

type Charged = Pick<Variant, "cycles" | "callees">;

/** In the order of their indices. The first variant of each function has that function's. */
export function variantsOf(
  { functions }: Wasm,
  { cyclesAt, calls, stubCycles }: Charges,
): Variant[] {
  const own = functions.filter(({ imported }) => !imported);
  const hasOwnCode = ({ code }: WasmFunction): boolean =>
    code.some(({ at }) => cyclesAt.has(`${at}`) || calls.has(`${at}`));
  const packed = new Set(own.filter(hasOwnCode));
  const taken = new Set(packed);
  const variants = new Map<string, Variant>();
  let nextIndex = functions.length;

  function chargesIn(original: WasmFunction, context: Site): Charged {
    const [cycles, callees] = [new Map<number, number>(), new Map<number, number>()];
    for (const { op, at, operands } of original.code) {
      const site = context ? `${at},${context}` : `${at}`;
      const callee = op === Op.Call ? functions[operands[0]] : undefined;
      const isIndirect = op === Op.CallIndirect && calls.get(site) === false;
      const stub = callee?.imported ? stubCycles.imported : isIndirect ? stubCycles.indirect : 0;
      const total = (cyclesAt.get(site) ?? 0) + stub;
      if (total !== 0) cycles.set(at, total);
      if (!callee || callee.imported || calls.get(site) === false) continue;
      callees.set(at, calls.get(site) ? inlined(callee, site) : free(callee));
    }
    return { cycles, callees };
  }

  function add(key: string, original: WasmFunction, charges: Charged): Variant {
    const index = taken.has(original) ? nextIndex++ : original.index;
    taken.add(original);
    variants.set(key, { ...charges, original, index, isOnChip: true });
    return variants.get(key)!;
  }

  /** For a call that has left no step at all, as when an array's element is read a second time. */
  function free(original: WasmFunction): number {
    const key = `${original.index} free`;
    if (variants.has(key)) return variants.get(key)!.index;
    const { index, callees } = add(key, original, { cycles: new Map(), callees: new Map() });
    for (const { op, at, operands } of original.code) {
      const callee = op === Op.Call && functions[operands[0]];
      if (callee && !callee.imported) callees.set(at, free(callee));
    }
    return index;
  }

  function inlined(original: WasmFunction, context: Site): number {
    const { cycles, callees } = chargesIn(original, context);
    const key = [original.index, ...cycles, "calls", ...callees].join();
    return (variants.get(key) ?? add(key, original, { cycles, callees })).index;
  }

  const onChip = [...packed].map((original) => ({
    ...chargesIn(original, ""),
    original,
    isOnChip: true,
  }));
  const others = own
    .filter((original) => !taken.has(original))
    .map((original) => ({ original, cycles: new Map(), callees: new Map(), isOnChip: false }));
  const whole = [...onChip, ...others].map((it) => ({ ...it, index: it.original.index }));
  return [...whole, ...variants.values()].sort((a, b) => a.index - b.index);
}
