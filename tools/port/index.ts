/** The wasm3 port's build step: Wasm in, C out. docs/wasm3-port.md explains each stage. */
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { emit } from "./emit/index.ts";
import type { Sources } from "./emit/index.ts";
import { load } from "./load.ts";
import { Packer } from "./pack/index.ts";
import type { Packed } from "./pack/index.ts";
import { optimise } from "./passes/index.ts";
import type { Program } from "./program.ts";
import { buildRunner } from "./session.ts";
import type { Action } from "./session.ts";

export { checkTailCalls } from "./tail-calls.ts";
export { WASM3_NOTICE } from "./wasm3-source.ts";

export interface PortOptions {
  wasm: Uint8Array;
  /** The exports that the host calls. Whatever they cannot reach is left out. */
  exports: string[];
  memoryBytes: number;
  /** Gets cart.h and executor.c. */
  outDir: string;
  /** Typical use. What it runs often is packed for speed, and the rest for size. */
  training?: Action[];
}

export interface Port extends Sources {
  program: Program;
  packed: Packed;
}

/** Plays the session on an executor without fused operations, and counts each item's runs. */
function profile(program: Program, packer: Packer, training: Action[], folder: string): void {
  mkdirSync(folder, { recursive: true });
  const plain = packer.packPlainly();
  const play = buildRunner({ ...emit(program, plain, folder), program }, folder, ["-O0"]);
  const { counts } = play(training);
  for (const { address, items } of plain.instructions) items[0].count = counts.get(address) ?? 0;
}

export function generatePort({ wasm, exports, memoryBytes, outDir, training }: PortOptions): Port {
  mkdirSync(outDir, { recursive: true });
  const program = load(wasm, exports, memoryBytes);
  optimise(program);
  const packer = new Packer(program);
  if (training) profile(program, packer, training, join(outDir, "profile"));
  const packed = packer.pack();
  return { ...emit(program, packed, outDir), program, packed };
}
