// Builds the catalogue of operations, which serves every board. This needs C compilers.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { INTERPRETER_FOLDER } from "../../compiler/link/files.ts";
import { CYCLES_FILE } from "../../compiler/meter/operation-cycles.ts";
import { OPERATIONS } from "../../compiler/operations/index.ts";
import { LINKS } from "../../compiler/operations/links.ts";
import { ROOT } from "../../compiler/paths.ts";
import { CPU_FLAGS, extractLibgcc, filesIn, gcc, WARNINGS } from "../c-tools/arm-gcc.ts";
import { checkTailCalls } from "../c-tools/tail-calls.ts";
import { timeOperations } from "../cycles/index.ts";
import { MEMORY_SOURCE } from "../cycles/machine.ts";
import { EXECUTOR_CFLAGS, EXECUTOR_INCLUDES, executorSource } from "../executor/index.ts";
import { straightenLinks } from "../executor/straighten.ts";
import type { Part } from "./part.ts";

const CATALOGUE = [...OPERATIONS, ...LINKS];

const TIMING_SOURCES = ["scripts/cycles/index.ts", "scripts/cycles/machine.ts", MEMORY_SOURCE];

// Each function has a section of its own, so that an image can leave it out.
const FLAGS = [
  ...CPU_FLAGS,
  ...WARNINGS,
  ...EXECUTOR_CFLAGS,
  "-ffunction-sections",
  "-fdata-sections",
];

/** Between sections the assembler makes every jump long. The linker keeps these targets near. */
const NEAR_JUMP = /^\tb\t(shared_dispatch|stage|trap|m3Err_\w+)$/gm;

/** Gives its assembly code. */
export function buildInterpreter(
  folder: string,
  source = executorSource(CATALOGUE),
  moreFlags: string[] = [],
): string {
  const object = join(folder, "interpreter.o");
  const includes = EXECUTOR_INCLUDES.map((dir) => `-I${dir}`);
  const assembly = straightenLinks(
    gcc([...FLAGS, ...moreFlags, ...includes, "-S", "-x", "c", "-", "-o", "-"], source),
  );
  mkdirSync(folder, { recursive: true });
  gcc(
    [...CPU_FLAGS, "-c", "-x", "assembler", "-", "-o", object],
    assembly.replace(NEAR_JUMP, "\tb.n\t$1"),
  );
  checkTailCalls(object);
  extractLibgcc([object], join(folder, "libgcc.o"));
  return assembly;
}

export const INTERPRETER_PART: Part = {
  name: "interpreter",
  outputs: [...["interpreter.o", "libgcc.o"].map((name) => join(INTERPRETER_FOLDER, name)), CYCLES_FILE],
  inputs() {
    const headers = EXECUTOR_INCLUDES.flatMap((dir) => filesIn(dir).map((name) => join(dir, name)));
    return [
      ...FLAGS,
      NEAR_JUMP.source,
      executorSource(CATALOGUE),
      readFileSync(new URL("../executor/straighten.ts", import.meta.url)),
      ...TIMING_SOURCES.map((file) => readFileSync(join(ROOT, file))),
      ...headers.map((file) => readFileSync(file)),
    ];
  },
  build: () =>
    writeFileSync(CYCLES_FILE, timeOperations(buildInterpreter(INTERPRETER_FOLDER), CATALOGUE)),
};
