import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/** A simulator or a programmer may read the file at any moment, and must never find half of it. */
export function replaceFile(file: string, contents: Uint8Array | string): void {
  const draft = `${file}.${process.pid}`;
  mkdirSync(dirname(file), { recursive: true });
  try {
    writeFileSync(draft, contents);
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}
