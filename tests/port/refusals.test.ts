import { describe, expect, test } from "vitest";
import { UserError } from "../../sim/console/user-error.ts";
import { generatePort } from "../../tools/port/index.ts";
import { readPatched } from "../../tools/port/wasm3-source.ts";
import { assemble, scratchFolder } from "./support.ts";

function build(fields: string, exports = ["run"], memoryBytes = 1024) {
  const wasm = assemble(`(module ${fields})`);
  return () => generatePort({ wasm, exports, memoryBytes, outDir: scratchFolder() });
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
    ["it uses floats", "(drop (f32.add (f32.const 1) (f32.const 2)))", ""],
    ["it uses floats", "(f32.store (i32.const 0) (f32.load (i32.const 8)))", ""],
    ["it uses floats", "(local f64) (drop (i32.trunc_sat_f64_s (local.get 0)))", ""],
    ["it uses i64", "(i64.store (i32.const 0) (i64.load (i32.const 8)))", ""],
    ["it uses i64", "(drop (i32.wrap_i64 (i64.const 1)))", ""],
    ["it needs op_CopySlot_64", "(local i64 i64) (local.set 0 (local.get 1))", ""],
    ["it needs op_GetGlobal_s64", "(drop (global.get 0))", "(global (mut i64) (i64.const 0))"],
    ["it uses memory.grow", "(drop (memory.grow (i32.const 1)))", ""],
    ["it uses memory.size", "(drop (memory.size))", ""],
    ["it uses call_indirect", "(call_indirect (i32.const 0))", "(table 1 funcref)"],
    ["it uses return_call", "(return_call $note (i32.const 0))", NOTE],
    ["it uses a block with parameters", "i32.const 1 loop (param i32) br 0 end", ""],
    ["it uses passive data or tables", "(data.drop 0)", `(data (i32.const 0) "a")`],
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
      "global 256 is beyond",
      "(global.set 256 (i32.const 1))",
      many(257, () => "(global (mut i32) (i32.const 0))"),
    ],
    [
      "its frame of 129 slots",
      `(local ${many(129, () => "i32")}) ${many(129, (i) => `(local.set ${i} (i32.load (i32.const ${4 * i})))`)}
       (call $note (i32.const 0)) ${many(129, (i) => `(call $note (local.get ${i}))`)}`,
      NOTE,
    ],
  ])("%s", (cause, body, others) => {
    const generate = build(calling(body, others));
    expect(generate).toThrow(UserError);
    expect(generate).toThrow(`cannot express culprit: ${cause}`);
  });

  test.each([
    ["run: it uses i64", `(func (export "run") (param i64))`],
    ["run: it uses floats", `(func (export "run") (result f32) unreachable)`],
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
    ["host_note: the host would call its own import", `${NOTE} (export "run" (func $note))`],
    [
      `"a b_c": its name is not a name in C`,
      `(import "a b" "c" (func)) (func (export "run") (call 0))`,
    ],
    [
      "data does not fit in 1024 bytes",
      `(memory 1) (data (i32.const 1024) "a") (func (export "run"))`,
    ],
    [`exports no function "run"`, `(func $run)`],
  ])("%s", (message, fields) => expect(build(fields)).toThrow(message));

  test("a function too long for a branch to cross", () => {
    const table = `(block (block (br_table ${"0 1 ".repeat(128)} (i32.load (i32.const 0)))) (call $note (i32.const 1)))`;
    expect(build(calling(table.repeat(64), NOTE))).toThrow("culprit: it is longer than");
  });

  test("a damaged module", () => {
    const wasm = assemble(`(module (func (export "run")))`).subarray(0, 20);
    const options = { wasm, exports: ["run"], memoryBytes: 1024, outDir: scratchFolder() };
    expect(() => generatePort(options)).toThrow("not valid WebAssembly");
  });
});

test("what the wanted exports cannot reach is neither refused nor kept", () => {
  const { program } = build(`${NOTE} (func (export "run"))
    (func (export "desktop") (result f64) (call $note (i32.const 1)) (f64.const 1))`)();
  expect(program.routines.map(({ name }) => name)).toEqual(["run"]);
  expect(program.imports).toEqual([]);
});

test("a patch that no longer fits wasm3's source fails the build", () => {
  const patch = { find: /u128 operand/g, replace: "", count: 1 };
  expect(() => readPatched("m3_exec.h", [patch])).toThrow("matches 0 places, not 1");
});
