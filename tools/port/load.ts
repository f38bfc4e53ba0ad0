import { UserError } from "../../sim/console/user-error.ts";
import { lift } from "./lift.ts";
import { calleesOf, stepsOf } from "./program.ts";
import type { Program, Routine, Signature } from "./program.ts";
import { record } from "./record.ts";
import { checkFeatures, refuse } from "./refuse.ts";

const MAX_MEMORY_BYTES = 0x10000;

/** wasm3 validates little, so V8 does it first. Returns the imported functions' names in C. */
function validate(wasm: Uint8Array): string[] {
  if (!WebAssembly.validate(new Uint8Array(wasm))) {
    throw new UserError("The cart is not valid WebAssembly.");
  }
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(new Uint8Array(wasm)));
  return imports.map(({ module, name, kind }) => {
    if (kind !== "function") refuse(`${module}.${name}`, `it is an imported ${kind}`);
    return `${module}_${name}`;
  });
}

function checkNameInC({ name }: Signature): void {
  if (!/^[A-Za-z_]\w*$/.test(name)) refuse(JSON.stringify(name), "its name is not a name in C");
}

function usesMemory(routine: Routine): boolean {
  return stepsOf(routine).some((step) => /Load|Store|^Mem/.test(step.name));
}

/** Records the module and lifts the functions that `wanted` and the start function can reach. */
export function load(wasm: Uint8Array, wanted: string[], memoryBytes: number): Program {
  if (!Number.isInteger(memoryBytes) || memoryBytes < 4 || memoryBytes > MAX_MEMORY_BYTES) {
    throw new UserError(`The wasm3 port needs a memory of 4 to ${MAX_MEMORY_BYTES} bytes.`);
  }
  const importNames = validate(wasm);
  const recording = record(wasm);
  const signatures = recording.functions.map((recorded, index) => ({
    index,
    name: importNames[index] ?? recorded.names[0] ?? `function ${index}`,
    parameters: recorded.parameterTypes.length,
    returnsValue: recorded.resultTypes.length > 0,
  }));
  const exports = wanted.map((name) => {
    const index = recording.functions.findIndex((f) => f.exported && f.names.includes(name));
    if (index < 0) throw new UserError(`The cart exports no function "${name}".`);
    return { ...signatures[index], name };
  });
  const start = recording.start < 0 ? undefined : recording.start;

  const reached = new Set(exports.map(({ index }) => index));
  if (start !== undefined) reached.add(start);
  for (const index of reached) {
    if (index < importNames.length)
      refuse(signatures[index].name, "the host would call its own import");
  }
  const routines: Routine[] = [];
  const imports: Signature[] = [];
  for (const index of reached) {
    checkFeatures(signatures[index].name, recording.functions[index]);
    if (index < importNames.length) {
      imports.push(signatures[index]);
    } else {
      routines.push(lift(signatures[index], recording, importNames.length));
      calleesOf(routines.at(-1)!).forEach((callee) => reached.add(callee));
    }
  }
  [...imports, ...exports].forEach(checkNameInC);

  const user = recording.memory.length < memoryBytes && routines.find(usesMemory);
  if (user) refuse(user.name, `its module declares less than ${memoryBytes} bytes of memory`);
  if (recording.memory.subarray(memoryBytes).some((byte) => byte !== 0)) {
    throw new UserError(`The cart's data does not fit in ${memoryBytes} bytes of memory.`);
  }
  const memory = new Uint8Array(memoryBytes);
  memory.set(recording.memory.subarray(0, memoryBytes));
  return {
    routines,
    imports,
    exports,
    start,
    memory,
    globals: recording.globals.map(({ value }) => value),
  };
}
