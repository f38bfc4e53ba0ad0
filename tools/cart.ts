// From a cart's folder to its Wasm, with Node alone.
import { createHash } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import type { CartInfo } from "../sim/console/cart-info.ts";
import type { Art } from "../sim/console/art/art.ts";
import { UserError } from "../sim/console/user-error.ts";
import { artOf } from "./cart/art.ts";
import { compile, type Compiled } from "./cart/compiler.ts";
import { guard } from "./cart/guard.ts";
import { Places } from "./cart/places.ts";
import { readWasm } from "./cart/wasm.ts";
import { WasmWriter } from "./cart/wasm-writer.ts";
import { CART_WASM, GUARDED_CART_WASM, NAMED_CART_WASM, ROOT, TETRIS_SOURCE } from "./paths.ts";
import { replaceFile } from "./replace-file.ts";

export const TETRIS_ID = 0;

export interface CompiledCart extends Compiled, Art {
  name: string;
  id: number;
  hasHeap: boolean;
}

/** The same name gives the same id on every system, however that one spells accents or case. */
function idOf(name: string): number {
  return createHash("sha256").update(name.normalize().toLowerCase()).digest().readUInt32LE() || 1;
}

/** Compiles the cart in a folder, Tetris by default. A UserError carries the compiler's messages. */
export async function compileCart(dir: string = TETRIS_SOURCE): Promise<CompiledCart> {
  if (!existsSync(join(dir, "index.ts"))) {
    throw new UserError(`${dir} is not a folder with an index.ts. "rdc-tetris new DIR" makes one.`);
  }
  const folder = realpathSync.native(dir);
  const art = artOf(folder);
  const isTetris = folder === realpathSync.native(TETRIS_SOURCE);
  const name = isTetris ? "Tetris" : basename(folder);
  const compiled = await (isTetris
    ? compile(ROOT, "assembly/index.ts", ["--noAssert"])
    : compile(folder, "index.ts", []));
  const { functions } = readWasm(compiled.wasm);
  const hasHeap = functions.some(({ imported }) => imported === "env.memoryBytes");
  return { ...compiled, ...art, name, id: isTetris ? TETRIS_ID : idOf(name), hasHeap };
}

/** Compiles Tetris into build/, and gives the Wasm that the simulator runs. */
export async function buildCart(compiled?: CompiledCart): Promise<Uint8Array> {
  const cart = compiled ?? (await compileCart());
  const { name, id, palette, patterns, staticBytes } = cart;
  const info: CartInfo = { name, id, palette, patterns, memoryBytes: staticBytes };
  const wasm = readWasm(cart.wasm);
  const plain = new WasmWriter(wasm);
  plain.exportGlobals();
  const guarded = guard(wasm, new Places(wasm, cart.sourceMap), info, {
    bytes: 0,
    costs: new Map(),
  });
  replaceFile(NAMED_CART_WASM, cart.wasm);
  replaceFile(CART_WASM, plain.finish(info));
  replaceFile(GUARDED_CART_WASM, guarded);
  return guarded;
}
