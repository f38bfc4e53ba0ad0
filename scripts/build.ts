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

const HOST = join(BUILD, "host.js");
const CLI = join(BUILD, "cli.js");

await main(async () => {
  const cart = await buildCart();
  for (const board of BOARDS) writeImage(cart.imageFor(board));
  writeFileSync(PAGE_HTML, await buildPage(cart));
  await bundleCommand(join(ROOT, "cli/index.ts"), CLI);
  await bundleCommand(join(ROOT, "sim/host.ts"), HOST);
  // Not on standard output, where `npm pack` prints the tarball's name for scripts to read.
  for (const file of [CART_WASM, PAGE_HTML, CLI]) {
    console.error(`${relative(ROOT, file)}: ${statSync(file).size} bytes`);
  }
});
