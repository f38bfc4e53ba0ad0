import { fail } from "node:assert";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PREBUILT } from "../paths.ts";
import { WORD_BYTES, wordsOf } from "./program.ts";
import { refuse } from "./refusal.ts";

export interface OperandWord {
  kind: "slot" | "constant" | "pointer";
  value: number;
}

export interface OperationWord {
  kind: "operation";
  name: string;
  /** In the Wasm, of the opcode that it came from. */
  offset: number;
}

/** What wasm3's compiler made of a function. */
export interface RecordedCode {
  /** Each Wasm opcode that it read, with the byte after it. */
  opcodes: { opcode: number; following: number; offset: number }[];
  /** Why it failed; empty if it did not. */
  error: string;
  /** By their addresses in the recorder. They stand in the order emitted, which is the Wasm's. */
  words: Map<number, OperationWord | OperandWord>;
  /** wasm3 copies these into the frame on every call, from slot `firstConstant` up. */
  constants: Buffer;
  firstConstant: number;
}

/** By wasm3's codes for them. */
const TYPE_NAMES = ["none", "i32", "i64", "f32", "f64"];

export interface FunctionType {
  parameterTypes: string[];
  resultTypes: string[];
}

export interface RecordedFunction extends FunctionType {
  /** Of wasm3's M3Function, which is what a call points at. */
  address: number;
  /** An export's name, or else its name in the name section, or else empty. */
  name: string;
  /** The same number for all functions of the same type. */
  type: number;
}

export interface Recording {
  functions: RecordedFunction[];
  globals: { address: number; words: number[] }[];
  types: Map<number, FunctionType>;
  /** The function at each place of the table, or -1. */
  table: number[];
  /** The start function's index, or -1. */
  start: number;
  /** Linear memory, with the data segments loaded. */
  memory: Uint8Array;
  /** Runs wasm3's compiler on the function of that index. */
  compile(index: number): RecordedCode;
}

/** wasm3's parser and compiler inside firmware/wasm3/host/recorder.c, built to Wasm. */
export const RECORDER_WASM: string = join(PREBUILT, "recorder.wasm");

interface Recorder {
  memory: WebAssembly.Memory;
  _initialize(): void;
  describe(moduleBytes: number): number;
  compile(functionAddress: number): number;
}

/** wasm3 links the C library's printf, and the recorder never reaches it. */
const NO_FILES = { fd_close: fail, fd_seek: fail, fd_write: fail };

let recorderModule: WebAssembly.Module | undefined;

/** Loads a module with wasm3's own parser. */
export function record(wasm: Uint8Array): Recording {
  const from = (address: number): Buffer => Buffer.from(recorder.memory.buffer, address);
  const bytesAt = (address: number, length: number): Buffer =>
    Buffer.from(from(address).subarray(0, length));
  const textAt = (address: number): string =>
    address ? bytesAt(address, from(address).indexOf(0)).toString() : "";

  const operationNames = new Map<number, string>();
  let code: RecordedCode;
  const recording: Recording = {
    functions: [],
    globals: [],
    types: new Map(),
    table: [],
    start: -1,
    memory: new Uint8Array(),
    compile(index) {
      code = { opcodes: [], error: "", words: new Map(), constants: Buffer.of(), firstConstant: 0 };
      code.error = textAt(recorder.compile(recording.functions[index].address));
      return code;
    },
  };
  const host: Record<string, (...values: number[]) => unknown> = {
    read_module: (to) => from(to).set(wasm),
    fail: (cause) => refuse("the cart", `wasm3's loader says "${textAt(cause)}"`),
    name: (operation, name) => operationNames.set(operation, textAt(name)),
    memory: (bytes, length) => (recording.memory = bytesAt(bytes, length)),
    global(address, type) {
      const words = Array.from({ length: wordsOf(TYPE_NAMES[type]) }, (_, half) =>
        from(address).readInt32LE(half * WORD_BYTES),
      );
      recording.globals.push({ address, words });
    },
    type(type, parameters, results, codes) {
      const names = Array.from(bytesAt(codes, results + parameters), (code) => TYPE_NAMES[code]);
      recording.types.set(type, { resultTypes: names.splice(0, results), parameterTypes: names });
    },
    element: (index) => recording.table.push(index),
    function: (address, name, type) =>
      recording.functions.push({
        address,
        name: textAt(name),
        type,
        ...recording.types.get(type)!,
      }),
    opcode: (opcode, following, offset) => code.opcodes.push({ opcode, following, offset }),
    // Dead code may hold a null operation.
    operation: (address, operation, offset) =>
      code.words.set(address, {
        kind: "operation",
        name: operationNames.get(operation) ?? "",
        offset,
      }),
    slot: (address, value) => code.words.set(address, { kind: "slot", value }),
    constant: (address, value) => code.words.set(address, { kind: "constant", value }),
    pointer: (address, value) => code.words.set(address, { kind: "pointer", value }),
    constants(firstSlot, bytes, length) {
      code.firstConstant = firstSlot;
      code.constants = bytesAt(bytes, length);
    },
  };
  recorderModule ??= new WebAssembly.Module(readFileSync(RECORDER_WASM));
  const instance = new WebAssembly.Instance(recorderModule, {
    host,
    wasi_snapshot_preview1: NO_FILES,
  });
  const recorder = instance.exports as unknown as Recorder;
  recorder._initialize();
  recording.start = recorder.describe(wasm.length);
  return recording;
}
