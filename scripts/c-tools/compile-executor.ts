/** Compiles the executor for the build machine, for tests and tuning. */
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { run } from "./run-program.ts";
import { BUILD } from "../../compiler/paths.ts";
import { PORT_SOURCE } from "../executor/wasm3-source.ts";
import { EXECUTOR_CFLAGS, EXECUTOR_INCLUDES, executorSource } from "../executor/index.ts";

let standardSource: string | undefined;

function portFiles(): Buffer[] {
  const names = readdirSync(PORT_SOURCE, { recursive: true, encoding: "utf8" }).sort();
  return names
    .filter((name) => /\.[ch]$/.test(name))
    .map((name) => readFileSync(join(PORT_SOURCE, name)));
}

/** Gives the compiler's output, which is kept under build/ for as long as its inputs stay the same. */
export function compileExecutor(
  flags: string[],
  source: string = (standardSource ??= executorSource()),
): string {
  const includes = EXECUTOR_INCLUDES.map((folder) => `-I${folder}`);
  const args = [...flags, ...EXECUTOR_CFLAGS, ...includes];
  const hash = createHash("sha256");
  for (const input of [...args, source, ...portFiles()]) hash.update(input);
  const folder = join(BUILD, "port");
  const output = join(folder, `executor-${hash.digest("hex").slice(0, 12)}`);
  if (!existsSync(output)) {
    mkdirSync(folder, { recursive: true });
    const partial = `${output}.${process.pid}`;
    run("cc", [...args, "-x", "c", "-", "-o", partial], { input: source });
    renameSync(partial, output);
  }
  return output;
}
