// The compiler, as a library: from a cart's folder to its Wasm and its images, with Node alone.
import { realpathSync } from "node:fs";
import { join, posix, relative } from "node:path";
import { compile } from "./asc/compile.ts";
import { artOf } from "./folder/art-file.ts";
import { readCartFile } from "./folder/cart-file.ts";
import type { Generated, PlugIns } from "./folder/plug-in.ts";
import type { CompiledCart } from "./prepared-cart.ts";
import { readWasm } from "./wasm/reader.ts";

export interface CompileOptions {
  /** Those that the cart's cart.json may ask for. */
  plugIns?: PlugIns;
  /** Keys that count in place of those in its cart.json. */
  keys?: Record<string, unknown>;
  /** The folder from which messages name its files; its own by default. */
  base?: string;
}

/** Throws CartProblems, as does a PreparedCart that is made of the result. */
export async function compileCart(
  dir: string,
  options: CompileOptions = {},
): Promise<CompiledCart> {
  const folder = realpathSync.native(dir);
  const { plugIns, plugInKeys, ...declared } = readCartFile(folder, options.plugIns, options.keys);
  const base = realpathSync.native(options.base ?? folder);
  const shownAs = relative(base, folder).replaceAll("\\", "/");

  let added: Omit<Generated, "files"> = { art: artOf(folder), declarations: undefined };
  const generated = new Map<string, string>();
  for (const plugIn of plugIns) {
    const { files, ...rest } = await plugIn.generate({
      folder,
      shownAs,
      art: added.art,
      keys: plugInKeys,
    });
    for (const [path, source] of Object.entries(files)) generated.set(join(folder, path), source);
    added = rest;
  }
  const { art, ...fromPlugIn } = added;

  const entry = posix.join(shownAs, "index.ts");
  const compiled = await compile(base, entry, declared.noAssert ? ["--noAssert"] : [], generated);
  const { functions } = readWasm(compiled.wasm);
  const hasHeap = functions.some(({ imported }) => imported === "env.memoryBytes");
  return { ...compiled, ...art, ...declared, ...fromPlugIn, folder, hasHeap };
}
