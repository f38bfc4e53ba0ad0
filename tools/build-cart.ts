import { statSync } from "node:fs";
import { buildCart } from "./cart.ts";
import { main } from "./main.ts";
import { CART_WASM } from "./paths.ts";

await main(async () => {
  await buildCart();
  console.log(`build/tetris.wasm: ${statSync(CART_WASM).size} bytes`);
});
