import { readFileSync } from "node:fs";
import { Cart } from "../sim/cart.ts";
import type { Screen } from "../sim/console/screen.ts";
import { CART_WASM } from "./paths.ts";

let module: WebAssembly.Module | undefined;

/** A fresh instance of the built cart. */
export function loadCart(screen?: Screen): Cart {
  module ??= new WebAssembly.Module(readFileSync(CART_WASM));
  return new Cart(module, screen);
}
