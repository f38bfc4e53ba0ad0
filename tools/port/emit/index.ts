import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Packed } from "../pack/index.ts";
import type { Program } from "../program.ts";
import { PORT_SOURCE } from "../wasm3-source.ts";
import { executorInC } from "./executor.ts";
import { headerInC } from "./header.ts";

export interface Sources {
  sources: string[];
  includeDirs: string[];
  /** For `sources` alone, after any other flags. */
  cflags: string[];
}

const CFLAGS = [
  // wasm3's bodies add signed numbers, and read slots as either sign and memory as any type.
  "-fwrapv",
  "-fno-strict-aliasing",
  "-foptimize-sibling-calls",
  // The machine's registers are reserved in this unit alone.
  "-fno-lto",
  // In one section, most jumps to the shared dispatch take two bytes, not four.
  "-fno-function-sections",
  // These would fault wasm3's bodies and the labels between them.
  "-Wno-conversion",
  "-Wno-sign-conversion",
  "-Wno-sign-compare",
  "-Wno-type-limits",
  "-Wno-div-by-zero",
  "-Wno-pedantic",
  "-Wno-shadow",
  "-Wno-unused",
];

export function emit(program: Program, packed: Packed, outDir: string): Sources {
  const executor = join(outDir, "executor.c");
  writeFileSync(join(outDir, "cart.h"), headerInC(program));
  writeFileSync(executor, executorInC(program, packed));
  return {
    sources: [executor],
    includeDirs: [outDir, join(PORT_SOURCE, "executor")],
    cflags: CFLAGS,
  };
}
