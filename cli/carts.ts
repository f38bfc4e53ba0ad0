// Builds carts as the commands do. Without a folder, the cart is the built-in Tetris.
import { checkPowerUp } from "../compiler/checks/power-up.ts";
import { compileCart } from "../compiler/index.ts";
import { CART_WASM, GUARDED_CART_WASM, NAMED_CART_WASM } from "../compiler/paths.ts";
import { ROOT, TETRIS_SOURCE } from "../compiler/paths.ts";
import { PreparedCart } from "../compiler/prepared-cart.ts";
import { TETRIS_PLUG_IN } from "../sim/tetris/plug-in/index.ts";
import { replaceFile } from "./replace-file.ts";

export const PLUG_INS = { tetris: TETRIS_PLUG_IN };

/** Compiles a cart, and refuses what the chip cannot do. `keys` count in place of its cart.json's. */
export async function prepareCart(
  dir?: string,
  keys?: Record<string, unknown>,
): Promise<PreparedCart> {
  const options = { plugIns: PLUG_INS, keys, base: dir ?? ROOT };
  const cart = new PreparedCart(await compileCart(dir ?? TETRIS_SOURCE, options));
  checkPowerUp(cart);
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
