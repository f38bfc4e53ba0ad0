// A part of prebuilt/, and the stamp that tells whether it still matches its sources.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export interface Part {
  name: string;
  /** The files that `build` writes. */
  outputs: readonly string[];
  /** All that the C compiler is given: flags, sources and generated text, with no absolute path. */
  inputs(): readonly (string | Uint8Array)[];
  build(): void;
}

function digest(contents: readonly (string | Uint8Array)[]): string {
  const hash = createHash("sha256");
  for (const content of contents) hash.update(content).update("\0");
  return hash.digest("hex");
}

function stampFile({ name }: Part, folder: string): string {
  return join(folder, `${name}.stamp`);
}

function stampOf(part: Part): string {
  const outputs = part.outputs.map((file) => readFileSync(file));
  return `sources ${digest(part.inputs())}\noutputs ${digest(outputs)}\n`;
}

/** False if a source has changed since the build, or an output is missing or was altered. */
export function isCurrent(part: Part, folder: string): boolean {
  const file = stampFile(part, folder);
  return [file, ...part.outputs].every(existsSync) && readFileSync(file, "utf8") === stampOf(part);
}

export function rebuild(part: Part, folder: string): void {
  part.build();
  writeFileSync(stampFile(part, folder), stampOf(part));
}
