import { heapGlobalsOf } from "../heap-exports.ts";
import { UserError } from "../user-error.ts";
import { readWasm } from "../wasm/reader.ts";
import { checkCode, checkHostSignature } from "./features.ts";
import { lift } from "./lift.ts";
import type { Linkage } from "./lift.ts";
import { stepsOf, wordsOf } from "./program.ts";
import type { Program, Routine, Signature } from "./program.ts";
import { record } from "./record.ts";
import type { FunctionType, Recording } from "./record.ts";
import { Refusal, refuse, refuseAll } from "./refusal.ts";
import { checkSegments, exportedFunctions } from "./sections.ts";
import { dispatcher, importStub } from "./stubs.ts";

const MAX_MEMORY_BYTES = 0x10000;

export interface HostFunction {
  module: string;
  name: string;
  parameters: number;
  returnsValue: boolean;
}

export interface Host {
  /** The exports that it calls, if the cart has them. Whatever they cannot reach is left out. */
  exports: readonly string[];
  /** What it offers. An import's number is its place here. */
  imports: readonly HostFunction[];
  /** The least memory that it will give the cart. */
  memoryBytes: number;
}

/** wasm3 validates little, so V8 does it first. */
function validate(wasm: Uint8Array): WebAssembly.ModuleImportDescriptor[] {
  if (!WebAssembly.validate(new Uint8Array(wasm))) {
    throw new UserError("The cart is not valid WebAssembly.");
  }
  checkSegments(wasm);
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(new Uint8Array(wasm)));
  refuseAll(
    imports
      .filter(({ kind }) => kind !== "function")
      .map(
        ({ module, name, kind }) =>
          new Refusal(`${module}.${name}`, `it is an imported ${kind}`, []),
      ),
  );
  return imports;
}

function signatureOf(index: number, name: string, type: FunctionType): Signature {
  const parameters = type.parameterTypes.reduce((sum, one) => sum + wordsOf(one), 0);
  return { index, name, parameters, returnsValue: type.resultTypes.length > 0 };
}

function signaturesOf({ functions }: Recording): Signature[] {
  return functions.map((one, index) => signatureOf(index, one.name || `function ${index}`, one));
}

/** The first word of each global, by wasm3's address for it. */
function placeGlobals({ globals }: Recording): Map<number, number> {
  let end = 0;
  return new Map(
    globals.map(({ address, words }) => [address, (end += words.length) - words.length]),
  );
}

/** A module's own imports, for a host that offers whatever is asked. */
export function importsOf(wasm: Uint8Array): HostFunction[] {
  const declared = validate(wasm);
  const signatures = signaturesOf(record(wasm));
  return declared.map(({ module, name }, index) => ({ ...signatures[index], module, name }));
}

function linkImport(
  signature: Signature,
  { module, name }: WebAssembly.ModuleImportDescriptor,
  host: Host,
): Routine {
  const title = `${module}.${name}`;
  const number = host.imports.findIndex((offer) => offer.module === module && offer.name === name);
  if (number < 0) refuse(title, "it is an import that the console does not have");
  const { parameters, returnsValue } = host.imports[number];
  if (signature.parameters !== parameters || signature.returnsValue !== returnsValue) {
    const result = returnsValue ? "a result" : "no result";
    refuse(title, `the console's import of that name takes ${parameters} values and has ${result}`);
  }
  return importStub({ ...signature, name: title }, number);
}

/** Gives a way to lift any function by its index. Dispatchers come after the Wasm's own. */
function lifter(recording: Recording, signatures: Signature[]): (index: number) => Routine {
  const { functions, table } = recording;
  const dispatchers = new Map<number, Routine>();
  const linkage: Linkage = {
    recording,
    functionAt: new Map(functions.map(({ address }, index) => [address, index])),
    globalAt: placeGlobals(recording),
    dispatcherFor(type) {
      if (!dispatchers.has(type)) {
        const index = functions.length + dispatchers.size;
        const signature = signatureOf(index, "call_indirect", recording.types.get(type)!);
        signature.parameters++;
        const targets = table.map((at) => (functions[at]?.type === type ? at : undefined));
        dispatchers.set(type, dispatcher(signature, targets));
      }
      return dispatchers.get(type)!;
    },
  };
  return (index) => {
    if (index >= functions.length) return [...dispatchers.values()][index - functions.length];
    const code = recording.compile(index);
    checkCode(signatures[index].name, functions[index], code);
    return lift(signatures[index], code, linkage);
  };
}

/** Lifts all that `roots` can reach. A refusal gains the calls that led to it. */
function reach(roots: number[], routineAt: (index: number) => Routine): Routine[] {
  const calls = new Map(roots.map((index): [number, number[]] => [index, []]));
  const routines: Routine[] = [];
  const refusals: Refusal[] = [];
  for (const [index, way] of calls) {
    try {
      routines.push(routineAt(index));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      error.wasmOffsets.push(...way);
      refusals.push(error);
      continue;
    }
    for (const { inputs, offsets = [] } of stepsOf(routines.at(-1)!)) {
      const callee = inputs.at(-1);
      if (callee?.kind !== "function" || calls.has(callee.index)) continue;
      calls.set(callee.index, [...offsets, ...way]);
    }
  }
  refuseAll(refusals);
  return routines;
}

function initialMemory({ memory }: Recording, routines: Routine[], bytes: number): Uint8Array {
  const usesMemory = (routine: Routine): boolean =>
    stepsOf(routine).some((step) => /Load|Store|^Mem/.test(step.name));
  const user = memory.length < bytes && routines.find(usesMemory);
  if (user) refuse(user.name, `its module declares less than ${bytes} bytes of memory`);
  if (memory.subarray(bytes).some((byte) => byte !== 0)) {
    throw new UserError(`The cart's data does not fit in ${bytes} bytes of memory.`);
  }
  const initial = new Uint8Array(bytes);
  initial.set(memory.subarray(0, bytes));
  return initial;
}

/** Records the module and lifts the functions that the host and the start function can reach. */
export function load(wasm: Uint8Array, host: Host): Program {
  const { memoryBytes } = host;
  if (!Number.isInteger(memoryBytes) || memoryBytes < 4 || memoryBytes > MAX_MEMORY_BYTES) {
    throw new UserError(`The wasm3 port needs a memory of 4 to ${MAX_MEMORY_BYTES} bytes.`);
  }
  const imports = validate(wasm);
  const recording = record(wasm);
  const signatures = signaturesOf(recording);
  const exported = exportedFunctions(wasm);
  const exports = host.exports
    .filter((name) => exported.has(name))
    .map((name) => ({ ...signatures[exported.get(name)!], name }));
  const start = recording.start < 0 ? undefined : recording.start;

  const liftAt = lifter(recording, signatures);
  const roots = [...exports.map(({ index }) => index), ...(start === undefined ? [] : [start])];
  const routines = reach(roots, (index) => {
    if (index >= imports.length) return liftAt(index);
    const stub = linkImport(signatures[index], imports[index], host);
    checkHostSignature(stub.name, recording.functions[index]);
    return stub;
  });
  for (const { name, index } of exports) checkHostSignature(name, recording.functions[index]);
  const heap = heapGlobalsOf(readWasm(wasm));
  const wordOf = (global: number): number => [...placeGlobals(recording).values()][global];
  return {
    routines,
    exports,
    start,
    memory: initialMemory(recording, routines, memoryBytes),
    globals: recording.globals.flatMap(({ words }) => words),
    heap: heap && { top: wordOf(heap.top), stackBytes: wordOf(heap.stackBytes) },
  };
}
