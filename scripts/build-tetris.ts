import { statSync } from "node:fs";
import { buildCart } from "../cli/carts.ts";
import { main } from "../cli/errors.ts";
import { CART_WASM } from "../sim/tetris/files.ts";

await main(async () => {
  await buildCart();
  console.log(`build/tetris.wasm: ${statSync(CART_WASM).size} bytes`);
});
