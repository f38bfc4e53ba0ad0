import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { run } from "../../tools/exec.ts";
import { generatePort } from "../../tools/port/index.ts";
import type { PortOptions } from "../../tools/port/index.ts";
import { buildRunner } from "../../tools/port/session.ts";
import type { Action } from "../../tools/port/session.ts";

export const PAGE_BYTES = 65536;
export const SANITIZED = ["-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "rdc-port-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

export function assemble(wat: string) {
  const folder = scratchFolder();
  writeFileSync(join(folder, "in.wat"), wat);
  run("wat2wasm", ["--debug-names", "--enable-tail-call", "in.wat", "-o", "out.wasm"], {
    cwd: folder,
  });
  return readFileSync(join(folder, "out.wasm"));
}

/** The port of a module, on this machine under AddressSanitizer. */
export function portOnHost(options: Omit<PortOptions, "outDir">) {
  const outDir = scratchFolder();
  const port = generatePort({ ...options, outDir });
  return { port, play: buildRunner(port, outDir, SANITIZED) };
}

export function call(name: string, ...args: number[]): Action {
  return { kind: "call", name, args, times: 1 };
}
