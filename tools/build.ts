// `npm run build`: the cart, the simulator and the command line, with Node alone.
import { statSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { bundleCommand } from "./bundle-command.mjs";
import { buildCart } from "./cart.ts";
import { main } from "./main.ts";
import { BUILD, CART_WASM, ROOT } from "./paths.ts";
import { PAGE_HTML } from "./web/files.ts";
import { buildPage } from "./web/page.ts";

const CLI = join(BUILD, "cli.js");

await main(async () => {
  writeFileSync(PAGE_HTML, await buildPage(await buildCart()));
  await bundleCommand(join(ROOT, "tools/cli.ts"), CLI);
  // Not on standard output, where `npm pack` prints the tarball's name for scripts to read.
  for (const file of [CART_WASM, PAGE_HTML, CLI]) {
    console.error(`${relative(ROOT, file)}: ${statSync(file).size} bytes`);
  }
});
