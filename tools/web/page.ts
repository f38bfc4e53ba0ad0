import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { infoOf } from "../../sim/console/cart-info.ts";
import type { Images } from "../../sim/web/flash/dialog.ts";
import { RELEASED_CART_WASM, ROOT } from "../paths.ts";

export const WEB_SOURCE: string = join(ROOT, "sim/web");

/** A script or style sheet of sim/web with all that it imports, safe to put inside its tag. */
export async function bundle(entry: string, define: Record<string, string> = {}): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [join(WEB_SOURCE, entry)],
    bundle: true,
    minify: true,
    target: ["chrome111", "firefox119", "safari16.4"],
    define,
    write: false,
    logLevel: "silent",
  });
  return outputFiles[0].text;
}

/** The simulator as one HTML text that refers to nothing outside itself. */
export async function buildPage(wasm: Uint8Array, images: Images = {}): Promise<string> {
  const isTetris = infoOf(await WebAssembly.compile(new Uint8Array(wasm))).id === 0;
  const folder = isTetris ? "../tetris/web" : "plain";
  const carts = isTetris ? [wasm, readFileSync(RELEASED_CART_WASM)] : [wasm];
  const style = await bundle(`${folder}/styles.css`);
  const script = await bundle(`${folder}/main.ts`, {
    CARTS_BASE64: JSON.stringify(carts.map((cart) => Buffer.from(cart).toString("base64"))),
    BOARD_IMAGES: JSON.stringify(images),
    READER_SCRIPT: JSON.stringify(await bundle(`${folder}/reader.ts`)),
  });
  // Functions, because `$` means something in a replacement string.
  return readFileSync(join(WEB_SOURCE, "index.html"), "utf8")
    .replace("<!-- style -->", () => `<style>${style}</style>`)
    .replace("<!-- script -->", () => `<script>${script}</script>`);
}
