import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "../exec.ts";
import { BUILD } from "../paths.ts";
import { PORT_SOURCE, WASM3_SOURCE } from "./wasm3-source.ts";

/** A word of M3 code: its address in the recorder, what it is, and its value. */
export type Word =
  [number, "operation", string] | [number, "slot" | "constant" | "pointer", number];

export interface RecordedFunction {
  /** Of wasm3's M3Function, which is what a call points at. */
  address: number;
  /** Its export names if it has any, or else its name in the name section. */
  names: string[];
  exported: boolean;
  /** wasm3's type codes. */
  resultTypes: Uint8Array;
  parameterTypes: Uint8Array;
  /** Each Wasm opcode that the compiler read, with the byte after it. */
  opcodes: [number, number][];
  /** Why wasm3 could not compile it; empty if it could. */
  error: string;
  /** In the order emitted, which is the order of the Wasm. */
  words: Word[];
  /** wasm3 copies these into the frame on every call, from slot `firstConstant` up. */
  constants: Buffer;
  firstConstant: number;
}

export interface Recording {
  functions: RecordedFunction[];
  globals: { address: number; value: number }[];
  /** The start function's index, or -1. */
  start: number;
  /** Linear memory, with the data segments loaded. */
  memory: Uint8Array;
}

const RECORDER = join(PORT_SOURCE, "host", "recorder.c");
const WASM3_UNITS = ["bind", "code", "core", "env", "function", "info", "module", "parse"];

/** Builds the recorder, unless the same sources have been built before. */
function recorderProgram(): string {
  const sources = [RECORDER, ...WASM3_UNITS.map((unit) => join(WASM3_SOURCE, `m3_${unit}.c`))];
  const hash = createHash("sha256");
  for (const file of [...sources, join(WASM3_SOURCE, "m3_compile.c")]) {
    hash.update(readFileSync(file));
  }
  const folder = join(BUILD, "port");
  const program = join(folder, `recorder-${hash.digest("hex").slice(0, 12)}`);
  if (!existsSync(program)) {
    mkdirSync(folder, { recursive: true });
    const partial = `${program}.${process.pid}`;
    // With a table this large, wasm3 never falls back to op_Const32.
    const settings = ["-Dd_m3MaxConstantTableSize=1000"];
    run("cc", ["-w", ...settings, `-I${WASM3_SOURCE}`, ...sources, "-lm", "-o", partial]);
    renameSync(partial, program);
  }
  return program;
}

/** The recorder prints bytes and text in hexadecimal, so that it needs no escapes. */
function revive(key: string, value: unknown): unknown {
  const text = (hex: string): string => Buffer.from(hex, "hex").toString();
  if (key === "names") return (value as string[]).map(text);
  if (key === "error") return text(value as string);
  if (key === "exported") return value === 1;
  const isBytes = ["resultTypes", "parameterTypes", "constants", "memory"].includes(key);
  return isBytes ? Buffer.from(value as string, "hex") : value;
}

/** Compiles every function with wasm3's own compiler, and returns what it emitted. */
export function record(wasm: Uint8Array, workDir: string): Recording {
  const file = join(workDir, "cart.wasm");
  writeFileSync(file, wasm);
  const json = run(recorderProgram(), [file]).replace(/,\s*]/g, "]");
  return JSON.parse(json, revive) as Recording;
}
