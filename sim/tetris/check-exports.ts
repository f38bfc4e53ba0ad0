import { readFileSync } from "node:fs";
import { join } from "node:path";
import { CART_FILE } from "../../compiler/folder/cart-file.ts";
import { ROOT } from "../../compiler/paths.ts";
import { refuse } from "../../compiler/problems.ts";

/** The page and the scripts of Tetris may call any method of CartExports. */
export function checkTetrisExports(wasm: Uint8Array<ArrayBuffer>): void {
  const wanted = readFileSync(join(ROOT, "sim/tetris/exports.ts"), "utf8").match(/\w+(?=\()/g)!;
  const found = WebAssembly.Module.exports(new WebAssembly.Module(wasm)).map(({ name }) => name);
  const missing = wanted.filter((name) => !found.includes(name));
  if (!missing.length) return;
  refuse(
    CART_FILE,
    `"companion" is "tetris", but index.ts lacks ${missing.length} of Tetris's exports, such as ` +
      `${missing.slice(0, 3).join(", ")}. Export them, or take "companion" out.`,
  );
}
