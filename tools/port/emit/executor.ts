/** executor.c: the packed code as a listing, the operations that it uses, and the exports. */
import { FIXED_TAGS } from "../pack/dictionary.ts";
import type { Packed } from "../pack/index.ts";
import { sizeStack } from "../passes/frames.ts";
import type { Operand, Program } from "../program.ts";
import { packData } from "../pack/data.ts";
import { GENERATED, parameterNames, prototype } from "./header.ts";
import { operationInC } from "./operations.ts";
import { readWasm3Bodies } from "./wasm3-bodies.ts";

function describe(operand: Operand): string {
  if (operand.kind === "slot") return `s${operand.index}`;
  if (operand.kind === "field") return `[${operand.address}]`;
  if (operand.kind === "constant") return `${operand.value}`;
  return "index" in operand ? `${operand.kind}${operand.index}` : operand.kind;
}

function listing({ instructions, functionAddresses, operations }: Packed): string {
  const indices = new Map(operations.map((operation, place) => [operation, place + 1]));
  const lines = instructions.map(({ run, operation, items, address, operandBytes }) => {
    const { index, name, frameSlots } = run.routine;
    const title = `  // function${index} ${JSON.stringify(name)}\n  ${frameSlots},\n`;
    const bytes = `  ${[indices.get(operation), ...operandBytes].join(", ")},`;
    const steps = items.map((item) => [item.name, ...item.operands.map(describe)].join(" "));
    const isFirst = functionAddresses.get(index) === address - 1;
    return `${isFirst ? title : ""}${bytes.padEnd(36)} // ${address}: ${steps.join("; ")}`;
  });
  return lines.join("\n");
}

function constantsInC(program: Program, { dictionary }: Packed): string {
  const stack = sizeStack(program);
  const constants = {
    FIRST_FIELD_TAG: dictionary.firstFieldTag,
    FIRST_CONSTANT_TAG: dictionary.firstConstantTag,
    ...FIXED_TAGS,
    MAX_ARGUMENTS: Math.max(...program.routines.map((routine) => routine.parameters)),
    STACK_FRAME_SLOTS: stack.frameSlots,
    STACK_CALLS: stack.calls,
  };
  return Object.entries(constants)
    .map(([name, value]) => `#define ${name} ${value}`)
    .join("\n");
}

function entriesInC(program: Program, { functionAddresses }: Packed, globals: number[]): string {
  const run = (index: number): string => `run_export(code + ${functionAddresses.get(index)});`;
  const define = (head: string, lines: string[]): string =>
    `__attribute__((noinline)) ${head} {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
  const instantiate = define("void cart_instantiate(void)", [
    "load_memory();",
    ...globals.map((value, index) => `globals[${index}] = ${value >>> 0}u;`),
    ...(program.start === undefined ? [] : [run(program.start)]),
  ]);
  const exports = program.exports.map((signature) =>
    define(prototype(signature, "cart_"), [
      ...parameterNames(signature).map((name, index) => `set_export_argument(${index}, ${name});`),
      `${signature.returnsValue ? "return " : ""}${run(signature.index)}`,
    ]),
  );
  return [instantiate, ...exports].join("\n");
}

/** The initial values of the globals, up to the last that the code uses. */
function globalsInUse(program: Program, { instructions }: Packed): number[] {
  const operands = instructions.flatMap(({ items }) => items.flatMap((item) => item.operands));
  const last = operands.reduce(
    (max, o) => (o.kind === "global" ? Math.max(max, o.index) : max),
    -1,
  );
  return program.globals.slice(0, last + 1);
}

export function executorInC(program: Program, packed: Packed): string {
  const wasm3 = readWasm3Bodies();
  const { operations, hot, dictionary } = packed;
  const globals = globalsInUse(program, packed);
  return `${GENERATED}
// The operations' bodies are wasm3's: see LICENSE.wasm3.
#include "m3_exec_defs.h"

${constantsInC(program, packed)}

static const u8 code[] = {
${listing(packed)}
};

static const i16 dictionary[] = {${dictionary.entries.join(", ") || 0}};
static const u8 data[] = {${packData(program.memory).join(", ")}};
${globals.length > 0 ? `static u32 globals[${globals.length}];\n` : ""}
#include "control.h"

${wasm3.helpers}

static void op_Exit(void) {}

${operations.map((operation) => operationInC(operation, hot.has(operation), wasm3, program.imports)).join("\n")}
static const IM3Operation operations[] = {
  op_Exit,
${operations.map((operation) => `  op_${operation.name},`).join("\n")}
};

#include "instance.h"

${entriesInC(program, packed, globals)}`;
}
