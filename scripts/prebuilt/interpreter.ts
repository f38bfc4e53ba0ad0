// Builds the catalogue of operations, which serves every board. This needs C compilers.
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { INTERPRETER_FOLDER } from "../../compiler/link/files.ts";
import { OPERATIONS } from "../../compiler/operations/index.ts";
import { LINKS } from "../../compiler/operations/links.ts";
import { CPU_FLAGS, extractLibgcc, filesIn, gcc, WARNINGS } from "../c-tools/arm-gcc.ts";
import { checkTailCalls } from "../c-tools/tail-calls.ts";
import { EXECUTOR_CFLAGS, EXECUTOR_INCLUDES, executorSource } from "../executor/index.ts";
import { straightenLinks } from "../executor/straighten.ts";
import type { Part } from "./part.ts";

const CATALOGUE = [...OPERATIONS, ...LINKS];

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

export function buildInterpreter(
  folder: string,
  source = executorSource(CATALOGUE),
  moreFlags: string[] = [],
): void {
  const object = join(folder, "interpreter.o");
  const includes = EXECUTOR_INCLUDES.map((dir) => `-I${dir}`);
  const assembly = gcc(
    [...FLAGS, ...moreFlags, ...includes, "-S", "-x", "c", "-", "-o", "-"],
    source,
  );
  mkdirSync(folder, { recursive: true });
  gcc(
    [...CPU_FLAGS, "-c", "-x", "assembler", "-", "-o", object],
    straightenLinks(assembly).replace(NEAR_JUMP, "\tb.n\t$1"),
  );
  checkTailCalls(object);
  extractLibgcc([object], join(folder, "libgcc.o"));
}

export const INTERPRETER_PART: Part = {
  name: "interpreter",
  outputs: ["interpreter.o", "libgcc.o"].map((name) => join(INTERPRETER_FOLDER, name)),
  inputs() {
    const headers = EXECUTOR_INCLUDES.flatMap((dir) => filesIn(dir).map((name) => join(dir, name)));
    return [
      ...FLAGS,
      NEAR_JUMP.source,
      executorSource(CATALOGUE),
      readFileSync(new URL("../executor/straighten.ts", import.meta.url)),
      ...headers.map((file) => readFileSync(file)),
    ];
  },
  build: () => buildInterpreter(INTERPRETER_FOLDER),
};
