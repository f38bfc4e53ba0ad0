import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { Emulator } from "../../bench/engines/emulator.ts";
import { buildPortImage } from "../../bench/engines/port.ts";
import { type Subject, subjectOf } from "../../bench/engines/subject.ts";
import { run } from "../../scripts/c-tools/run-program.ts";
import { importsOf } from "../../compiler/pack-cart.ts";
import { Digest, play } from "../../scripts/tune/v8-reference.ts";
import { buildRunner } from "../../scripts/tune/runner.ts";
import type { Action } from "../../scripts/tune/runner.ts";

export const PAGE_BYTES = 65536;
const SANITIZED = ["-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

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

/** A module, packed for a host that calls all its exports and offers all its imports. */
export function packed(wasm: Uint8Array, memoryBytes: number, exports?: string[]): Subject {
  exports ??= WebAssembly.Module.exports(new WebAssembly.Module(new Uint8Array(wasm))).map(
    ({ name }) => name,
  );
  return subjectOf(wasm, { exports, imports: importsOf(wasm), memoryBytes });
}

/** The executor on this machine, under AddressSanitizer. */
export function playOnHost({ cart, host }: Subject, session: Action[]) {
  return buildRunner(SANITIZED)(cart, host, session);
}

/** The executor as Arm code, where its operations chain by tail calls, on an emulated Cortex-M3. */
export function playOnArm(subject: Subject, session: Action[]) {
  const digest = new Digest();
  const emulator = new Emulator(buildPortImage(subject, scratchFolder()), digest);
  return play(emulator, digest, subject.host.memoryBytes, session);
}

/** Names the first action that differs, which a diff of thousands of lines would bury. */
export function expectSameLines(lines: string[], expected: string[], session: Action[]) {
  const wrong = expected.findIndex((line, index) => line !== lines[index]);
  const printing = session.filter(({ kind }) => kind === "call" || kind === "memory");
  expect(lines[wrong], `line ${wrong}, from ${JSON.stringify(printing[wrong])}`).toBe(
    expected[wrong],
  );
  expect(lines.length).toBe(expected.length);
}

export function call(name: string, ...args: number[]): Action {
  return { kind: "call", name, args, times: 1 };
}
