// Copies of Tetris, changed as a student would change them.
import { cpSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { PreparedCart } from "../../compiler/prepared-cart.ts";
import { blockOfSetUp } from "../../sim/tetris/dialect.ts";
import { TETRIS_SOURCE } from "../../sim/tetris/files.ts";
import { Cart } from "../../sim/tetris/tetris-host.ts";
import { Game } from "../support/game.ts";
import { SCRATCH } from "../support/scratch.ts";

export type Edit = [file: string, before: string | RegExp, after: string];

const atEnd = (file: string, members: string): Edit => [
  `declared/${file}.ts`,
  /}(\s+export const \w+_COUNT.*)?\s*$/,
  `${members}\n$&`,
];
export const newMode = (members: string) => atEnd("modes", members);
export const newSetting = (members: string) => atEnd("settings", members);
export const newPiece = (members: string) => atEnd("pieces", members);

export function copyWith(...edits: Edit[]): string {
  const copy = mkdtempSync(join(SCRATCH, "copy-"));
  cpSync(TETRIS_SOURCE, copy, { recursive: true });
  for (const [file, before, after] of edits) {
    const source = readFileSync(join(copy, file), "utf8");
    if (source.replace(before, after) === source) throw new Error(`${file} has no ${before}`);
    writeFileSync(join(copy, file), source.replace(before, after));
  }
  return copy;
}

/** The games of one build. */
export function buildOf(prepared: PreparedCart) {
  const module = new WebAssembly.Module(prepared.guarded());
  const load = () => new Cart(module);
  const blockOf = (...lines: string[]) =>
    blockOfSetUp([lines.join("\n").replaceAll(";", "\n")], load());
  const open = (block: Uint8Array | null) => new Game(block, { cart: load() });
  return { load, blockOf, open, gameOf: (...lines: string[]) => open(blockOf(...lines)) };
}
