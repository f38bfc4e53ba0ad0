// Builds carts as the commands do. Without a folder, the cart is the built-in Tetris.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { checkPowerUp } from "../sim/console/check-power-up.ts";
import { CART_FILE } from "../compiler/folder/cart-file.ts";
import { compileCart } from "../compiler/index.ts";
import type { ChipMemory } from "../compiler/link/chip-cart.ts";
import { checkTetrisExports } from "../sim/tetris/check-exports.ts";
import { CART_WASM, GUARDED_CART_WASM, NAMED_CART_WASM } from "../sim/tetris/files.ts";
import { ROOT } from "../compiler/paths.ts";
import { TETRIS_SOURCE } from "../sim/tetris/files.ts";
import { PreparedCart } from "../compiler/prepared-cart.ts";
import { refuse } from "../compiler/problems.ts";
import { UserError } from "../compiler/user-error.ts";
import { TETRIS_PLUG_IN } from "../sim/tetris/plug-in/index.ts";
import { replaceFile } from "./replace-file.ts";

export const PLUG_INS = { tetris: TETRIS_PLUG_IN };

/** What `--cart` and `--modes` ask for. With neither, it is Tetris as it was last built. */
export interface CartChoice {
  /** A cart's folder. */
  cart?: string;
  modes?: string[];
}

export function checkCartFolder(dir: string): void {
  if (existsSync(join(dir, "index.ts"))) return;
  throw new UserError(`${dir} is not a folder with an index.ts. "rdc-tetris new DIR" makes one.`);
}

/** Compiles a cart, and refuses what the chip cannot do. `modes` count in place of its cart.json's. */
export async function prepareCart(
  dir?: string,
  modes?: string[],
  chip?: ChipMemory,
): Promise<PreparedCart> {
  if (dir === TETRIS_SOURCE) dir = undefined;
  if (dir !== undefined) checkCartFolder(dir);
  const options = { plugIns: PLUG_INS, keys: modes && { modes }, base: dir ?? ROOT };
  const cart = new PreparedCart(await compileCart(dir ?? TETRIS_SOURCE, options), chip);
  const { companion = "tetris" } = cart.compiled;
  if (companion !== "tetris") refuse(CART_FILE, `"companion" may be "tetris", not "${companion}"`);
  // The list of exports is made from the built-in game, which may be ahead of it.
  if (cart.compiled.companion && dir !== undefined) checkTetrisExports(cart.compiled.wasm);
  checkPowerUp(cart);
  return cart;
}

/** Prepares Tetris, and writes its Wasm into build/. */
export async function buildCart(modes?: string[]): Promise<PreparedCart> {
  const cart = await prepareCart(undefined, modes);
  replaceFile(NAMED_CART_WASM, cart.compiled.wasm);
  replaceFile(CART_WASM, cart.plain());
  replaceFile(GUARDED_CART_WASM, cart.guarded());
  return cart;
}
