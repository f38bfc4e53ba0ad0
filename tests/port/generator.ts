// Modules of seeded programs, in the Wasm text format.
import { Random } from "../../sim/console/random.ts";
import { FunctionWriter, GLOBALS } from "./function-writer.ts";
import type { Callee } from "./function-writer.ts";
import { NUMBER_GLOBALS_AND_FUNCTIONS } from "./number-writer.ts";

const FUEL = 60;

/** Two imports, and the functions that every program shares. */
const COMMON: Callee[] = [
  { name: "$scribble", parameters: 1, returnsValue: true },
  { name: "$recurse", parameters: 2, returnsValue: true },
  { name: "$ping", parameters: 2, returnsValue: true },
  { name: "$note", parameters: 2, returnsValue: false },
  { name: "$ask", parameters: 5, returnsValue: true },
];

/** A few functions, each of which may call those before it. The last is exported as `p<seed>`. */
function program(seed: number) {
  const random = new Random(seed);
  const callees = [...COMMON];
  const functions = Array.from({ length: random.below(3) }, (_, index) => {
    const self = {
      name: `$p${seed}_${index}`,
      parameters: random.below(8),
      returnsValue: random.below(3) > 0,
    };
    const text = new FunctionWriter(random, self, [...callees]).write(random.below(3));
    callees.push(self, self);
    return text;
  });
  const main = { name: `$p${seed}`, parameters: 2, returnsValue: true };
  const refuel = `(global.set $fuel (i32.const ${FUEL}))`;
  return `${functions.join("\n")}
    ${new FunctionWriter(random, main, callees).write(3, refuel)}
    (export "p${seed}" (func ${main.name}))`;
}

/** One module for many programs, so that C is compiled once for them all. */
export function generateModule(seeds: number[]) {
  const data = [...new Random(seeds[0]).bytes(40)].map(
    (byte) => `\\${byte.toString(16).padStart(2, "0")}`,
  );
  return `(module
    (import "host" "note" (func $note (param i32 i32)))
    (import "host" "ask" (func $ask (param i32 i32 i32 i32 i32) (result i32)))
    (memory (export "memory") 1 1)
    (data (i32.const 2) "${data.join("")}")
    (data (i32.const 56000) "${data.slice(4).join("")}")
    ${Array.from({ length: GLOBALS }, (_, index) => `(global (mut i32) (i32.const ${index - 1}))`).join(" ")}
    (global $fuel (mut i32) (i32.const 0))
    (type $binary (func (param i32 i32) (result i32)))
    (type $effect (func (param i32 i32)))
    (table 10 funcref) (elem (i32.const 0) $recurse $ping $pong $note $scribble $i64 $f32 $f64)
    ${NUMBER_GLOBALS_AND_FUNCTIONS}
    (func $ping (param i32 i32) (result i32)
      (if (i32.eqz (i32.and (local.get 0) (i32.const 7))) (then (return (local.get 1))))
      (i32.xor (call_indirect (type $binary) (i32.sub (local.get 0) (i32.const 1)) (local.get 0)
                              (i32.rem_u (local.get 1) (i32.const 3)))
               (local.get 1)))
    (func $pong (param i32 i32) (result i32) (local i32)
      (local.set 2 (i32.load (i32.const 4)))
      (i32.add (call $ping (local.get 0) (i32.add (local.get 1) (local.get 2))) (local.get 2)))
    (func $scribble (param i32) (result i32)
      (memory.fill (i32.const 0) (local.get 0) (i32.const 13))
      (global.set 0 (local.get 0))
      (i32.load (i32.const 10)))
    (func $recurse (param i32 i32) (result i32)
      (if (i32.eqz (i32.and (local.get 0) (i32.const 7))) (then (return (local.get 1))))
      (i32.sub (i32.mul (local.get 1) (i32.const 3))
               (call $recurse (i32.sub (local.get 0) (i32.const 1)) (local.get 0))))
    ${seeds.map(program).join("\n")})`;
}
