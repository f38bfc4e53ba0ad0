import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { vi } from "vitest";
import { attempt, RDC_TETRIS } from "../support/command.ts";
import { SCRATCH } from "../support/scratch.ts";

export const folder = SCRATCH;

export function write(file: string, contents: string | Uint8Array) {
  mkdirSync(dirname(join(folder, file)), { recursive: true });
  writeFileSync(join(folder, file), contents);
  return join(folder, file);
}

export const cartWith = (name: string, source: string | Uint8Array) =>
  dirname(write(`${name}/index.ts`, source));

/** The place of the line that ends in `// name`. */
export const marked = (source: string, name: string, file = "index.ts") =>
  `${file}:${source.split("\n").findIndex((line) => line.endsWith(`// ${name}`)) + 1}`;

export const cli = (...args: string[]) =>
  attempt(process.execPath, [...RDC_TETRIS, ...args], { cwd: folder });

let commands = 0;

/** `run` or `test` in this process, whose compiler is warm: a new one takes two seconds to start. */
export async function cliInProcess(...args: string[]) {
  const printed = { stdout: "", stderr: "" };
  const spies = Object.entries({ log: "stdout", error: "stderr" }).map(([method, stream]) =>
    vi.spyOn(console, method).mockImplementation((text) => (printed[stream] += `${text}\n`)),
  );
  const [argv, cwd] = [process.argv, process.cwd()];
  process.argv = [process.execPath, "rdc-tetris", ...args];
  process.chdir(folder);
  try {
    // The query makes the module run again.
    await import(/* @vite-ignore */ `../../cli/commands.ts?command=${commands++}`);
    return { status: process.exitCode ?? 0, ...printed };
  } finally {
    process.chdir(cwd);
    Object.assign(process, { argv, exitCode: undefined });
    for (const spy of spies) spy.mockRestore();
  }
}
