import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll } from "vitest";
import { BUILD } from "../../compiler/paths.ts";
import { attempt } from "../support/command.ts";

export const folder = mkdtempSync(join(tmpdir(), "rdc carts, é漢 "));
afterAll(() => rmSync(folder, { recursive: true }));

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
  attempt(process.execPath, [join(BUILD, "cli.js"), ...args], { cwd: folder });
