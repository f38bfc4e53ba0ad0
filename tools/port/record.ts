import { fail } from "node:assert";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PREBUILT } from "../paths.ts";
import { refuse } from "./refusal.ts";

/** It also has the offset in the Wasm of the opcode that it came from. */
export type OperationWord = [number, "operation", string, number];
/** A word of M3 code: its address in the recorder, what it is, and its value. */
export type Word = OperationWord | [number, "slot" | "constant" | "pointer", number];

export interface RecordedFunction {
  /** Of wasm3's M3Function, which is what a call points at. */
  address: number;
  /** Its export names if it has any, or else its name in the name section. */
  names: string[];
  /** The same number for all functions of the same type. */
  type: number;
  /** wasm3's type codes. */
  resultTypes: Uint8Array;
  parameterTypes: Uint8Array;
  /** Each Wasm opcode that the compiler read, with the byte after it. */
  opcodes: [opcode: number, following: number, offset: number][];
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
  types: { type: number; parameters: number; results: number }[];
  /** The function at each place of the table, or -1. */
  table: number[];
  /** The start function's index, or -1. */
  start: number;
  /** Linear memory, with the data segments loaded. */
  memory: Uint8Array;
}

/** wasm3's parser and compiler inside firmware/wasm3/host/recorder.c, built to Wasm. */
export const RECORDER_WASM: string = join(PREBUILT, "recorder.wasm");

interface Recorder {
  memory: WebAssembly.Memory;
  _initialize(): void;
  record(moduleBytes: number): void;
}

/** The C library's printf links these to complain of a float, and the recorder prints none. */
const NO_FILES = { fd_close: fail, fd_seek: fail, fd_write: fail };

let recorderModule: WebAssembly.Module | undefined;

/** The recorder prints bytes and text in hexadecimal, so that it needs no escapes. */
function revive(key: string, value: unknown): unknown {
  const text = (hex: string): string => Buffer.from(hex, "hex").toString();
  if (key === "names") return (value as string[]).map(text);
  if (key === "error") return text(value as string);
  const isBytes = ["resultTypes", "parameterTypes", "constants", "memory"].includes(key);
  return isBytes ? Buffer.from(value as string, "hex") : value;
}

/** Compiles every function with wasm3's own compiler, and returns what it emitted. */
export function record(wasm: Uint8Array): Recording {
  const bytesAt = (address: number, length: number): Buffer =>
    Buffer.from(recorder.memory.buffer, address, length);
  let json = "";
  const host = {
    read_module: (to: number) => bytesAt(to, wasm.length).set(wasm),
    write: (text: number, length: number) => void (json += bytesAt(text, length).toString()),
    fail: (cause: number, length: number) =>
      refuse("the cart", `wasm3's loader says "${bytesAt(cause, length).toString()}"`),
  };
  recorderModule ??= new WebAssembly.Module(readFileSync(RECORDER_WASM));
  const instance = new WebAssembly.Instance(recorderModule, {
    host,
    wasi_snapshot_preview1: NO_FILES,
  });
  const recorder = instance.exports as unknown as Recorder;
  recorder._initialize();
  recorder.record(wasm.length);
  return JSON.parse(json.replace(/,\s*]/g, "]"), revive) as Recording;
}
