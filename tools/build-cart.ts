import { buildCart } from "./cart.ts";
import { main } from "./main.ts";

await main(async () => console.log(`build/tetris.wasm: ${(await buildCart()).length} bytes`));
