import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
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
