import { describe, expect, test } from "vitest";
import { UserError } from "../../compiler/user-error.ts";
import { type Refusal, packCart } from "../../compiler/pack-cart.ts";
import { readPatched } from "../../scripts/executor/wasm3-source.ts";
import { assemble } from "./support.ts";

const IMPORTS = [{ module: "host", name: "note", parameters: 1, returnsValue: false }];

function build(fields: string, exports = ["run"], memoryBytes = 1024) {
  const wasm = assemble(`(module ${fields})`);
  return () => packCart(wasm, { exports, imports: IMPORTS, memoryBytes });
}

/** A module whose one export calls `$culprit`. */
function calling(culprit: string, others = "") {
  return `${others} (memory 1) (func $culprit ${culprit})
    (func (export "run") (call $culprit) (call $culprit))`;
}

const many = (count: number, write: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => write(index)).join(" ");
const NOTE = `(import "host" "note" (func $note (param i32)))`;

describe("a cart that the port cannot express fails the build, naming the function and the cause", () => {
  test.each([
    ["it uses references", "(drop (table.get 0 (i32.const 0)))", "(table 1 funcref)"],
    [
      "it uses a table that changes",
      "(table.copy (i32.const 0) (i32.const 0) (i32.const 1))",
      "(table 1 funcref)",
    ],
    ["it uses SIMD", "(drop (i32x4.splat (i32.const 0)))", ""],
    ["it uses return_call", "(return_call $note (i32.const 0))", NOTE],
    ["it uses a block with parameters", "i32.const 1 loop (param i32) br 0 end", ""],
    ["it uses a passive data segment", "(data.drop 0)", `(data (i32.const 0) "a")`],
    [
      "wasm3's compiler says",
      "(drop (select (result i32) (i32.const 1) (i32.const 2) (i32.const 3)))",
      "",
    ],
    [
      "a br_table has more than 255 cases",
      `(block (br_table ${many(257, () => "0")} (i32.load (i32.const 0))))`,
      "",
    ],
    [
      "with what it calls, it keeps more than 255 values",
      `(local ${many(256, () => "i32")}) ${many(256, (i) => `(local.set ${i} (i32.load (i32.const ${4 * i})))`)}
       (call $note (i32.const 0)) ${many(256, (i) => `(call $note (local.get ${i}))`)}`,
      NOTE,
    ],
  ])("%s", (cause, body, others) => {
    const generate = build(calling(body, others));
    expect(generate).toThrow(UserError);
    expect(generate).toThrow(`cannot express culprit: ${cause}`);
  });

  test.each([
    ["run: it passes an i64 to or from the console", `(func (export "run") (param i64))`],
    [
      "run: it passes an f32 to or from the console",
      `(func (export "run") (result f32) unreachable)`,
    ],
    ["run: it returns several values", `(func (export "run") (result i32 i32) unreachable)`],
    [
      "run: it has more than 16 parameters",
      `(func (export "run") (param ${many(17, () => "i32")}))`,
    ],
    [
      "run: its module declares less than 1024 bytes",
      `(memory 0) (func (export "run") (drop (i32.load (i32.const 0))))`,
    ],
    [
      "host.heap: it is an imported memory",
      `(import "host" "heap" (memory 1)) (func (export "run"))`,
    ],
    ["the cart: it has a passive data segment", `(memory 1) (data (i32.const 300) "a") (data "b")`],
    [
      "the cart: it has a passive element segment",
      `(table 2 funcref) (func $f) (elem (i32.const 0) $f $f) (elem func $f)`,
    ],
    [
      "the cart: its element segment is newer than Wasm 1.0",
      `(table 1 funcref) (elem (i32.const 0) funcref (ref.null func))`,
    ],
    [
      "host.note: the console's import of that name takes 1 values and has no result",
      `(import "host" "note" (func)) (func (export "run") (call 0))`,
    ],
    [
      "a b.c: it is an import that the console does not have",
      `(import "a b" "c" (func)) (func (export "run") (call 0))`,
    ],
    [
      "data does not fit in 1024 bytes",
      `(memory 1) (data (i32.const 1024) "a") (func (export "run"))`,
    ],
  ])("%s", (message, fields) => expect(build(fields)).toThrow(message));

  test("a function too long for a branch to cross", () => {
    const table = `(block (block (br_table ${"0 1 ".repeat(128)} (i32.load (i32.const 0)))) (call $note (i32.const 1)))`;
    expect(build(calling(table.repeat(64), NOTE))).toThrow("culprit: it is longer than");
  });

  test("a damaged module", () => {
    const wasm = assemble(`(module (func (export "run")))`).subarray(0, 20);
    const host = { exports: ["run"], imports: [], memoryBytes: 1024 };
    expect(() => packCart(wasm, host)).toThrow("not valid WebAssembly");
  });
});

test("a refusal says where the opcode lies in the Wasm, and the calls that lead to it", () => {
  const wasm = assemble(`(module ${calling("(drop (i32.const 1)) (drop (ref.null func))")})`);
  const [REF_NULL, CALL] = [0xd0, 0x10];
  expect.assertions(1);
  try {
    packCart(wasm, { exports: ["run"], imports: [], memoryBytes: 4 });
  } catch (error) {
    expect((error as Refusal).wasmOffsets.map((offset) => wasm[offset])).toEqual([REF_NULL, CALL]);
  }
});

test("what the host's exports cannot reach is neither refused nor kept", () => {
  const run = `(func (export "run"))`;
  const cart = build(
    `(import "other" "host" (func $other)) ${run}
     (func (export "desktop") (result f64) (call $other) (f64.const 1))`,
    ["run", "absent"],
  )();
  expect(Object.keys(cart.entries)).toEqual(["run"]);
  expect(cart.bytes).toEqual(build(run)().bytes);
});

test("a patch that no longer fits wasm3's source fails the build", () => {
  const patch = { find: /u128 operand/g, replace: "", count: 1 };
  expect(() => readPatched("m3_exec.h", [patch])).toThrow("matches 0 places, not 1");
});
