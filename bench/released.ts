// The first release's game, as a cart for today's consoles.
import { readFileSync } from "node:fs";
import type { Board } from "../boards/board.ts";
import { DEFAULT_ART } from "../assembly/console/art/art.ts";
import type { CartSource } from "../compiler/link/chip-cart.ts";
import { buildImage, type BuiltImage } from "../compiler/link/image.ts";
import { RELEASED_CART_WASM } from "../compiler/paths.ts";

const MEMORY_BYTES = 4320;

let source: CartSource | undefined;

export function releasedImage(board: Board): BuiltImage {
  source ??= {
    ...DEFAULT_ART,
    wasm: readFileSync(RELEASED_CART_WASM),
    id: 0,
    staticBytes: MEMORY_BYTES,
    hasHeap: false,
  };
  return buildImage(source, board);
}
