/** How the time to pack a cart grows with its size. */
import binaryen from "assemblyscript/binaryen";
import { packCart } from "../../compiler/pack-cart.ts";
import type { Table } from "../table.ts";

const PIECES = 50;
const SCALE = 10;
const RUNS = 5;
const MEMORY_BYTES = 4096;

/** A loop, a choice, fields and constants of its own, and a call. */
function piece(n: number): string {
  const field = (k: number): string => `(i32.const ${4 * ((7 * n + k) % 900)})`;
  return `(local.set 1 (i32.const 0))
    (loop $turn${n}
      (if (i32.gt_s (i32.load8_u offset=${n} (local.get 1)) (i32.load ${field(0)}))
        (then (i32.store ${field(1)} (i32.add (i32.mul (local.get 0) (i32.const ${n})) (local.get 1))))
        (else (local.set 0 (call $mix (local.get 0) (i32.load ${field(2)})))))
      (br_if $turn${n} (i32.lt_s (local.tee 1 (i32.add (local.get 1) (i32.const 1))) (i32.const ${n % 20}))))`;
}

const HEAD = "(param i32) (result i32) (local i32)";

const SHAPES: Record<string, (pieces: number[]) => string> = {
  "Many functions": (pieces) =>
    `${pieces.map((n) => `(func $f${n} ${HEAD} ${piece(n)} (local.get 0))`).join("\n")}
     (func $step ${HEAD} ${pieces.map((n) => `(local.set 0 (call $f${n} (local.get 0)))`).join("\n")} (local.get 0))`,
  "One long function": (pieces) =>
    `(func $step ${HEAD} ${pieces.map(piece).join("\n")} (local.get 0))`,
};

/** Gives a way to pack a cart so many times, which gives the mean CPU time. */
function timerFor(functions: string, times: number): () => number {
  const wasm = binaryen
    .parseText(
      `(module (import "host" "mix" (func $mix (param i32 i32) (result i32))) (memory 1)
        ${functions} (export "step" (func $step)))`,
    )
    .emitBinary();
  const imports = [{ module: "host", name: "mix", parameters: 2, returnsValue: true }];
  return () => {
    const before = process.cpuUsage();
    for (let done = 0; done < times; done++) {
      packCart(wasm, { exports: ["step"], imports, memoryBytes: MEMORY_BYTES });
    }
    return process.cpuUsage(before).user / 1000 / times;
  };
}

export function packingTable(): Table {
  return {
    name: "packing",
    heading: "Packing",
    columns: ["Times as long", "Small, ms", "Ten times the size, ms"],
    rows: Object.entries(SHAPES).map(([label, functions]) => {
      const cart = (length: number): string => functions(Array.from({ length }, (_, n) => n));
      // Runs of like length, in turns, meet the same load on the machine.
      const timers = [timerFor(cart(SCALE * PIECES), 1), timerFor(cart(PIECES), SCALE)];
      const runs = Array.from({ length: RUNS }, () => timers.map((timer) => timer()));
      const [large, small] = timers.map((_, at) => Math.min(...runs.map((run) => run[at])));
      return { label, values: [large / small, small, large], decimals: 1, goal: 15 };
    }),
  };
}
