import { statSync } from "node:fs";
import { buildCart } from "./cart.ts";
import { expectOneBuild } from "./cart/v8-settings.ts";
import { main } from "./main.ts";
import { CART_WASM } from "./paths.ts";

await main(async () => {
  expectOneBuild();
  await buildCart();
  console.log(`build/tetris.wasm: ${statSync(CART_WASM).size} bytes`);
});
