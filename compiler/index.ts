// From a cart's folder to its Wasm, with Node alone.
import { createHash } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { UserError } from "./user-error.ts";
import { artOf } from "./folder/art-file.ts";
import { readCartFile } from "./folder/cart-file.ts";
import { compile } from "./asc/compile.ts";
import { checkPowerUp } from "./checks/power-up.ts";
import { type CompiledCart, PreparedCart } from "./prepared-cart.ts";
import { readWasm } from "./wasm/reader.ts";
import { CART_WASM, GUARDED_CART_WASM, NAMED_CART_WASM, ROOT, TETRIS_SOURCE } from "./paths.ts";
import { replaceFile } from "../cli/replace-file.ts";

export const TETRIS_ID = 0;
/** A copy of assembly/ is Tetris as much as an edit in place is: same scripts, page and saves. */
const TETRIS_MARK = "tetris/desktop/set-up.ts";

/** The same name gives the same id on every system, however that one spells accents or case. */
function idOf(name: string): number {
  return createHash("sha256").update(name.normalize().toLowerCase()).digest().readUInt32LE() || 1;
}

export function checkCartFolder(dir: string): void {
  if (existsSync(join(dir, "index.ts"))) return;
  throw new UserError(`${dir} is not a folder with an index.ts. "rdc-tetris new DIR" makes one.`);
}

/** Compiles the cart in a folder, Tetris by default. A UserError carries the compiler's messages. */
export async function compileCart(dir: string = TETRIS_SOURCE): Promise<CompiledCart> {
  checkCartFolder(dir);
  const folder = realpathSync.native(dir);
  const art = artOf(folder);
  const { stopMessage } = readCartFile(folder);
  const isTetris = existsSync(join(folder, TETRIS_MARK));
  const name = isTetris ? "Tetris" : basename(folder);
  const isBuiltIn = folder === realpathSync.native(TETRIS_SOURCE);
  const [base, entry] = isBuiltIn ? [ROOT, "assembly/index.ts"] : [folder, "index.ts"];
  const compiled = await compile(base, entry, isTetris ? ["--noAssert"] : []);
  const { functions } = readWasm(compiled.wasm);
  const hasHeap = functions.some(({ imported }) => imported === "env.memoryBytes");
  const id = isTetris ? TETRIS_ID : idOf(name);
  return { ...compiled, ...art, name, folder, id, hasHeap, stopMessage };
}

/** Compiles a cart, Tetris by default, and refuses what the chip cannot do. */
export async function prepareCart(dir?: string): Promise<PreparedCart> {
  const cart = new PreparedCart(await compileCart(dir));
  if (dir !== undefined) checkPowerUp(cart);
  return cart;
}

/** Prepares Tetris, and writes its Wasm into build/. */
export async function buildCart(): Promise<PreparedCart> {
  const cart = await prepareCart();
  replaceFile(NAMED_CART_WASM, cart.compiled.wasm);
  replaceFile(CART_WASM, cart.plain());
  replaceFile(GUARDED_CART_WASM, cart.guarded());
  return cart;
}
