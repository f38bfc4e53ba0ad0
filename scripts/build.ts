// `npm run build`: the cart, its images, the simulator and the command line, with Node alone.
import { statSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { BOARDS } from "../boards/index.ts";
import { bundleCommand } from "./bundle-command.mjs";
import { buildCart } from "../cli/carts.ts";
import { writeImage } from "../cli/image.ts";
import { main } from "../cli/errors.ts";
import { BUILD, ROOT } from "../compiler/paths.ts";
import { CART_WASM, PAGE_HTML } from "../sim/tetris/files.ts";
import { buildPage } from "../cli/play/page.ts";

const BUNDLES = { cli: "cli/index.ts", commands: "cli/commands.ts", host: "sim/host.ts" };

await main(async () => {
  const cart = await buildCart();
  for (const board of BOARDS) writeImage(cart.imageFor(board));
  writeFileSync(PAGE_HTML, await buildPage(cart));
  for (const [name, entry] of Object.entries(BUNDLES))
    await bundleCommand(join(ROOT, entry), join(BUILD, `${name}.js`));
  // Not on standard output, where `npm pack` prints the tarball's name for scripts to read.
  for (const file of [CART_WASM, PAGE_HTML]) {
    console.error(`${relative(ROOT, file)}: ${statSync(file).size} bytes`);
  }
});
