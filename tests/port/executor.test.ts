import { describe, expect, test } from "vitest";
import { parseOperation } from "../../compiler/pack/operation.ts";
import { executorSource } from "../../scripts/executor/index.ts";
import { buildInterpreter } from "../../scripts/prebuilt/interpreter.ts";
import { playOnV8 } from "../../scripts/tune/v8-reference.ts";
import type { Action } from "../../scripts/tune/runner.ts";
import { assemble, call, packed, playOnArm, playOnHost, scratchFolder } from "./support.ts";

const MEMORY_BYTES = 1024;
const INSTANTIATE: Action = { kind: "instantiate" };

/** The result or the trap of each call, which must be the same on this machine and on Arm. */
function outcomes(fields: string, session: Action[]) {
  const wasm = assemble(`(module ${fields} (memory (export "memory") 1 1))`);
  const subject = packed(wasm, MEMORY_BYTES);
  const { lines } = playOnHost(subject, [INSTANTIATE, ...session]);
  expect(playOnArm(subject, [INSTANTIATE, ...session])).toEqual(lines);
  const results = lines.map((line) => (line.startsWith("trap") ? line : parseInt(line)));
  return { results, lines, onV8: () => playOnV8(wasm, MEMORY_BYTES, [INSTANTIATE, ...session]) };
}

test("memory ends at the size given, whether an address is constant or not", () => {
  const { results } = outcomes(
    `(func (export "word") (param i32) (result i32) (i32.load offset=4 (local.get 0)))
     (func (export "byte") (param i32) (i32.store8 (local.get 0) (i32.const 7)))
     (func (export "fill") (param i32 i32) (memory.fill (local.get 0) (i32.const 0) (local.get 1)))
     (func (export "last") (result i32) (i32.load (i32.const 1020)))
     (func (export "across") (result i32) (i32.load (i32.const 1021)))
     (func (export "beyond") (drop (i32.load (i32.const 1024))))
     (func (export "wrapped") (i32.store offset=8 (i32.const -4) (i32.const 1)))`,
    [
      ...[call("byte", 1023), call("word", 1016), call("last"), call("fill", 1024, 0)],
      ...[call("byte", 1024), call("word", 1017), call("word", -4), call("word", -1)],
      ...[
        call("fill", 1, 1024),
        call("fill", 8, -4),
        call("across"),
        call("beyond"),
        call("wrapped"),
      ],
    ],
  );
  expect(results).toEqual([0, 7 << 24, 7 << 24, 0, ...Array(9).fill("trap: out of bounds")]);
});

test("a word that has been read keeps its value, whatever overwrites it before it is used", () => {
  const writes = [
    "(call $clear) (call $clear)",
    "(i32.store (i32.const 8) (i32.const 0))",
    "(i32.store (local.get 0) (i32.const 0))",
    "(i32.store8 (i32.const 8) (i32.const 0))",
    "(i32.store (i32.const 6) (i32.const 0))",
    "(memory.fill (i32.const 8) (i32.const 0) (i32.const 4))",
    "(memory.copy (i32.const 8) (i32.const 100) (i32.const 4))",
  ];
  const functions = writes.map(
    (write, index) => `(func (export "f${index}") (param i32) (result i32)
      (i32.store (i32.const 8) (i32.const 42))
      (i32.load (i32.const 8)) ${write} (i32.load (i32.const 8)) (i32.sub))`,
  );
  const { results } = outcomes(
    `(func $clear (i32.store (i32.const 4) (i32.const 0)) (i32.store (i32.const 8) (i32.const 0)))
     ${functions.join("")}`,
    writes.map((_, index) => call(`f${index}`, 8)),
  );
  expect(results).toEqual(writes.map(() => 42));
});

test("recursion works, runaway recursion traps, and the next call starts afresh", () => {
  const { results } = outcomes(
    `(func $fib (export "fib") (param i32) (result i32)
       (if (result i32) (i32.lt_u (local.get 0) (i32.const 2)) (then (local.get 0))
         (else (i32.add (call $fib (i32.sub (local.get 0) (i32.const 1)))
                        (call $fib (i32.sub (local.get 0) (i32.const 2)))))))
     (func $ping (export "ping") (call $pong (i32.const 1) (i32.const 2) (i32.const 3)))
     (func $pong (param i32 i32 i32) (call $ping))
     (func $bare (export "bare") (call $bare))`,
    [call("fib", 20), call("ping"), call("bare"), call("fib", 10)],
  );
  expect(results).toEqual([6765, "trap: stack overflow", "trap: stack overflow", 55]);
});

test("recursion overflows exactly when the calls under way cost more than the cart was told", () => {
  const fields = `(table 1 funcref) (elem (i32.const 0) $down) (type $t (func (param i32) (result i32)))
    (func $down (export "down") (param i32) (result i32)
      (if (i32.eqz (local.get 0)) (then (return (i32.const 0))))
      (i32.add (local.get 0) (call_indirect (type $t) (i32.sub (local.get 0) (i32.const 1)) (i32.const 0))))`;
  const { bytes, costs } = packed(assemble(`(module ${fields})`), 4).cart.recursion;
  const last = Math.floor(bytes / costs.get(0)!) - 1;
  const { results } = outcomes(fields, [call("down", last), call("down", last + 1)]);
  expect(results).toEqual([(last * (last + 1)) / 2, "trap: stack overflow"]);
});

test("call_indirect reaches imports too, and traps on a gap, another type or beyond the table", () => {
  const { results, lines, onV8 } = outcomes(
    `(import "host" "ask" (func $ask (param i32) (result i32)))
     (type $t (func (param i32) (result i32)))
     (table 6 funcref) (elem (i32.const 1) $twice $other $ask)
     (func $twice (param i32) (result i32) (i32.shl (local.get 0) (i32.const 1)))
     (func $other (param i32))
     (func (export "at") (param i32) (result i32) (call_indirect (type $t) (i32.const 21) (local.get 0)))`,
    [1, 0, 2, 4, 6, -1, 3].map((index) => call("at", index)),
  );
  expect(results.slice(0, 6)).toEqual([42, ...Array(5).fill("trap: no such function")]);
  expect(lines).toEqual(onV8());
});

test("eight bytes are filled from a constant that finds no room in wasm3's table", () => {
  const fills = [0, 1, 2, 3].map(
    (others) => `(func (export "f${others}") (param i32) (result i32) (local i32)
      ${Array.from({ length: others }, (_, i) => `(i32.store8 (local.get 0) (i32.const ${i}))`).join(" ")}
      (i64.store (local.get 0) (i64.const 0x500000003))
      (i32.sub (i32.load offset=4 (local.get 0)) (i32.load (local.get 0))))`,
  );
  const { results } = outcomes(
    fills.join(""),
    fills.map((_, index) => call(`f${index}`, 8 * index)),
  );
  expect(results).toEqual([2, 2, 2, 2]);
});

test("a store of eight bytes that crosses the end of memory writes none of them", () => {
  const { results } = outcomes(
    `(func (export "put") (param i32) (i64.store (local.get 0) (i64.const 0x500000003)))
     (func (export "last") (result i32) (i32.load (i32.const 1020)))`,
    [call("put", 1020), call("last"), call("put", 1016), call("last")],
  );
  expect(results).toEqual(["trap: out of bounds", 0, 0, 5]);
});

test("a function answers to any number of names", () => {
  const names = ["a", "b", "c", "d", "e"];
  const { results } = outcomes(
    `(func ${names.map((name) => `(export "${name}")`).join(" ")} (result i32) (i32.const 5))`,
    names.map((name) => call(name)),
  );
  expect(results).toEqual(names.map(() => 5));
});

test("memory may be larger when the cart runs than when it was packed", () => {
  const subject = packed(
    assemble(`(module (memory 1) (func (export "at") (param i32) (result i32)
      (i32.store (i32.const 2000) (i32.const 9)) (i32.load (local.get 0))))`),
    16,
  );
  subject.host.memoryBytes = 2004;
  const { lines } = playOnHost(subject, [INSTANTIATE, call("at", 2000), call("at", 2001)]);
  expect([parseInt(lines[0]), lines[1]]).toEqual([9, "trap: out of bounds"]);
});

test("a trap's addresses lead to its opcode in the Wasm and to each call, inlined or not", () => {
  const wasm = assemble(`(module (memory 1)
    (func $inlined (param i32) (result i32)
      (i32.div_u (i32.const 7) (i32.load8_u (i32.add (local.get 0) (i32.const 1)))))
    (func $called (param i32) (result i32) (i32.mul (call $inlined (local.get 0)) (local.get 0)))
    (func (export "run") (param i32) (result i32)
      (if (i32.eqz (local.get 0)) (then (return (call $called (i32.const 5000)))))
      (call $called (local.get 0))))`);
  const subject = packed(wasm, MEMORY_BYTES);
  const { traces } = playOnHost(subject, [INSTANTIATE, call("run", 0), call("run", 1)]);
  const [beyond, zero] = traces.map((trace) => trace.flatMap(subject.cart.wasmOffsetsAt));
  const [LOAD8_U, DIV_U, CALL] = [0x2d, 0x6e, 0x10];
  expect(beyond.map((offset) => wasm[offset])).toEqual([LOAD8_U, CALL, CALL]);
  expect(zero.map((offset) => wasm[offset])).toEqual([DIV_U, CALL, CALL]);
  expect(beyond[1]).toBe(zero[1]);
  expect(beyond[2]).toBeLessThan(zero[2]);
});

test("instantiating again restores the data and the globals, and runs the start function", () => {
  const { results, lines, onV8 } = outcomes(
    `(global $count (mut i32) (i32.const 100))
     (data (i32.const 3) "a\\00b\\00\\00\\00c") (data (i32.const 700) "${"x".repeat(324)}")
     (start $begin) (func $begin (i32.store (i32.const 32) (i32.const 20)))
     (func (export "bump") (result i32)
       (global.set $count (i32.add (global.get $count) (i32.const 1)))
       (i32.store (i32.const 32) (i32.add (i32.load (i32.const 32)) (i32.const 10)))
       (i32.store (i32.const 400) (i32.const -1))
       (i32.add (global.get $count) (i32.load (i32.const 32))))`,
    [call("bump"), call("bump"), INSTANTIATE, { kind: "memory" }, call("bump")],
  );
  expect([results[0], results[1], results[3]]).toEqual([131, 142, 131]);
  expect(lines).toEqual(onV8());
});

test("branches reach at every distance around the limit of a byte", () => {
  const notes = (count: number) =>
    Array.from({ length: count }, (_, i) => `(call $note (i32.const ${0x1000000 + i}))`).join(" ");
  const sizes = Array.from({ length: 60 }, (_, index) => index);
  const functions = sizes.map(
    (size) => `(func (export "f${size}") (param i32)
      (loop (if (local.get 0) (then ${notes(37 + Math.floor(size / 6))} ${"(call $tick)".repeat(size % 6)}
        (br_if 1 (local.tee 0 (i32.sub (local.get 0) (i32.const 1))))))))`,
  );
  const { lines, onV8 } = outcomes(
    `(import "host" "note" (func $note (param i32))) (import "host" "tick" (func $tick)) ${functions.join("")}`,
    sizes.flatMap((size) => [call(`f${size}`, 0), call(`f${size}`, 3)]),
  );
  expect(lines).toEqual(onV8());
});

test("a hundred thousand turns of a loop take no C stack", () => {
  const { results } = outcomes(
    `(func (export "count") (param i32) (result i32) (local i32)
       (loop (local.set 1 (i32.add (local.get 1) (i32.const 3)))
             (br_if 0 (local.tee 0 (i32.sub (local.get 0) (i32.const 1)))))
       (local.get 1))`,
    [call("count", 100_000)],
  );
  expect(results).toEqual([300_000]);
});

describe("the check for tail calls", () => {
  test("fails a catalogue whose operations call each other", () => {
    const source = executorSource(["Exit", "Return"].map(parseOperation));
    const flags = ["-fno-optimize-sibling-calls"];
    expect(() => buildInterpreter(scratchFolder(), source, flags)).toThrow(
      "does not end in a tail call",
    );
  });
});
