import { readFileSync } from "node:fs";
import { Cart } from "../sim/tetris/tetris-host.ts";
import type { Screen } from "../sim/console/screen.ts";
import { TetrisDialect } from "../sim/tetris/dialect.ts";
import { GUARDED_CART_WASM, RELEASED_CART_WASM } from "../sim/tetris/files.ts";

const modules = new Map<string, WebAssembly.Module>();

function instanceOf(file: string, screen?: Screen): Cart {
  if (!modules.has(file)) modules.set(file, new WebAssembly.Module(readFileSync(file)));
  return new Cart(modules.get(file)!, screen);
}

/** A fresh instance of the built cart. */
export function loadCart(screen?: Screen): Cart {
  return instanceOf(GUARDED_CART_WASM, screen);
}

/** For reading scripts and captures, old ones too. */
export function loadDialect(cart = loadCart()): TetrisDialect {
  return new TetrisDialect(cart, instanceOf(RELEASED_CART_WASM));
}
