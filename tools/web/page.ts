import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import type { Images } from "../../sim/web/flash/dialog.ts";
import { ROOT } from "../paths.ts";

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
  const CART_BASE64 = JSON.stringify(Buffer.from(wasm).toString("base64"));
  const style = await bundle("../tetris/web/styles.css");
  const script = await bundle("../tetris/web/main.ts", {
    CART_BASE64,
    IMAGES: JSON.stringify(images),
  });
  // Functions, because `$` means something in a replacement string.
  return readFileSync(join(WEB_SOURCE, "index.html"), "utf8")
    .replace("<!-- style -->", () => `<style>${style}</style>`)
    .replace("<!-- script -->", () => `<script>${script}</script>`);
}
