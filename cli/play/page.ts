import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { BuildOptions } from "esbuild";
import type { Board } from "../../boards/board.ts";
import type { ChipName } from "../../boards/chips.ts";
import { boardsWith, DEFAULT_BOARD } from "../../boards/index.ts";
import { UserError } from "../../compiler/user-error.ts";
import { chipCartOf } from "../../compiler/link/chip-cart.ts";
import { MIN_STACK_BYTES } from "../../compiler/link/image.ts";
import type { Images, ImageUse, ServerFacts } from "../../sim/web/live/protocol.ts";
import type { PreparedCart } from "../../compiler/prepared-cart.ts";
import { RELEASED_CART_WASM } from "../../sim/tetris/files.ts";
import { CONSOLE_LIBRARY, LIBRARY_NAME, ROOT } from "../../compiler/paths.ts";

export const WEB_SOURCE: string = join(ROOT, "sim/web");

/** A script or style sheet of sim/web with all that it imports, safe to put inside its tag. */
export async function bundle(entry: string, options: BuildOptions = {}): Promise<string> {
  // Loaded here, or every command would wait for it.
  const { build } = await import("esbuild");
  const { outputFiles } = await build({
    entryPoints: [join(WEB_SOURCE, entry)],
    bundle: true,
    minify: true,
    alias: { [LIBRARY_NAME]: join(CONSOLE_LIBRARY, "contract.ts") },
    target: ["chrome111", "firefox119", "safari16.4"],
    ...options,
    write: false,
    logLevel: "silent",
  });
  return outputFiles[0].text;
}

const base64 = (bytes: Uint8Array): string => Buffer.from(bytes).toString("base64");

/** The cart must fit the wanted board. Any other that it does not fit is just not offered. */
export function imagesOf(cart: PreparedCart, wanted: Board, chip?: ChipName): Images {
  const images: Record<string, string> = {};
  for (const board of boardsWith(chip)) {
    try {
      images[board.name] = base64(cart.imageFor(board).bin);
    } catch (error) {
      if (board.name === wanted.name || !(error instanceof UserError)) throw error;
    }
  }
  return images;
}

function imageUseOf(cart: PreparedCart, images: Images, chip?: ChipName): Record<string, ImageUse> {
  const { compiled } = cart;
  const boards = boardsWith(chip).filter(({ name }) => name in images);
  const uses = boards.map((board) => {
    const { flashBytes, staticRamBytes, chainBytes } = cart.imageFor(board);
    const heapBytes =
      chipCartOf(compiled, board.memory, chainBytes).memoryBytes - compiled.staticBytes;
    return [board.name, { flashBytes, ramBytes: staticRamBytes + MIN_STACK_BYTES - heapBytes }];
  });
  return Object.fromEntries(uses);
}

/** Adds what the server has to tell the page, for `fromServer` in sim/web/live/protocol.ts. */
export function withServerFacts(html: string, facts: ServerFacts): string {
  const given = Object.entries(facts).filter(([, value]) => value !== undefined);
  const tags = given.map(([name, value]) => `<meta name="${name}" content="${value}">`);
  return html.replace("<title>", `${tags.join("")}<title>`);
}

/** The simulator as one HTML text that refers to nothing outside itself. */
export async function buildPage(
  cart: PreparedCart,
  images: Images = imagesOf(cart, DEFAULT_BOARD),
  wasm: Uint8Array = cart.guarded(),
  chip?: ChipName,
): Promise<string> {
  const isTetris = cart.compiled.companion === "tetris";
  const folder = isTetris ? "../tetris/web" : "plain";
  const carts = isTetris ? [wasm, readFileSync(RELEASED_CART_WASM)] : [wasm];
  const style = await bundle(`${folder}/styles.css`);
  const define = {
    CARTS_BASE64: JSON.stringify(carts.map(base64)),
    BOARD_IMAGES: JSON.stringify(images),
    CHIP_CRCS: JSON.stringify(cart.chipWays.map(({ crc }) => crc)),
    BOARD_IMAGE_USE: JSON.stringify(isTetris ? {} : imageUseOf(cart, images, chip)),
    READER_SCRIPT: JSON.stringify(await bundle(`${folder}/reader.ts`)),
  };
  const script = await bundle(`${folder}/main.ts`, { define });
  // Functions, because `$` means something in a replacement string.
  return readFileSync(join(WEB_SOURCE, "index.html"), "utf8")
    .replace("<!-- style -->", () => `<style>${style}</style>`)
    .replace("<!-- script -->", () => `<script>${script}</script>`);
}
