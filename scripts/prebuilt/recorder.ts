// wasm3's compiler as Wasm, so that packing a cart needs no C compiler.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "../c-tools/run-program.ts";
import { RECORDER_WASM } from "../../compiler/wasm3/record.ts";
import { PORT_SOURCE, WASM3_SOURCE } from "../executor/wasm3-source.ts";
import type { Part } from "./part.ts";

const RECORDER = join(PORT_SOURCE, "host", "recorder.c");
const WASM3_UNITS = ["bind", "code", "core", "env", "function", "info", "module", "parse"];

// prettier-ignore
const FLAGS = [
  "--target=wasm32-wasi", "-mexec-model=reactor", "-Os", "-w", "-DNDEBUG",
  // wasm3's compiler recurses once for each nested block.
  "-Wl,--strip-all,--stack-first,-z,stack-size=1048576",
  // The operations are only named, never run, so they need no tail calls.
  "-Dmusttail=no_such_attribute",
  // With a table this large, wasm3 seldom falls back to op_Const32.
  "-Dd_m3MaxConstantTableSize=1000",
  ...WASM3_UNITS.map((unit) => `m3_${unit}.c`),
  "-lc-printscan-no-floating-point",
];

export const RECORDER_PART: Part = {
  name: "recorder",
  outputs: [RECORDER_WASM],
  inputs() {
    const wasm3 = readdirSync(WASM3_SOURCE).sort();
    const files = [RECORDER, ...wasm3.map((name) => join(WASM3_SOURCE, name))];
    return [...FLAGS, ...files.map((file) => readFileSync(file))];
  },
  build() {
    run("clang", [...FLAGS, "-I.", RECORDER, "-o", RECORDER_WASM], { cwd: WASM3_SOURCE });
  },
};
