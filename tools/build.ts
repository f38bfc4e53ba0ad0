// `npm run build`: the cart, its images, the simulator and the command line, with Node alone.
import { statSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { BOARDS } from "../boards/index.ts";
import { bundleCommand } from "./bundle-command.mjs";
import { buildCart } from "./cart.ts";
import { expectOneBuild } from "./cart/v8-settings.ts";
import { writeImage } from "./firmware/build.ts";
import { main } from "./main.ts";
import { BUILD, CART_WASM, ROOT } from "./paths.ts";
import { PAGE_HTML } from "./web/files.ts";
import { buildPage } from "./web/page.ts";

const CLI = join(BUILD, "cli.js");

await main(async () => {
  expectOneBuild();
  const cart = await buildCart();
  for (const board of BOARDS) writeImage(cart.imageFor(board));
  writeFileSync(PAGE_HTML, await buildPage(cart));
  await bundleCommand(join(ROOT, "tools/cli.ts"), CLI);
  // Not on standard output, where `npm pack` prints the tarball's name for scripts to read.
  for (const file of [CART_WASM, PAGE_HTML, CLI]) {
    console.error(`${relative(ROOT, file)}: ${statSync(file).size} bytes`);
  }
});
