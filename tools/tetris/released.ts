// The first release's game, as a cart for today's consoles.
import { readFileSync } from "node:fs";
import type { Board } from "../../boards/board.ts";
import { DEFAULT_ART } from "../../sim/console/art/art.ts";
import { TETRIS_ID } from "../cart.ts";
import type { CartSource } from "../firmware/cart.ts";
import { buildImage, type BuiltImage } from "../firmware/image.ts";
import { RELEASED_CART_WASM } from "../paths.ts";

const MEMORY_BYTES = 4320;

let source: CartSource | undefined;

export function releasedImage(board: Board): BuiltImage {
  source ??= {
    ...DEFAULT_ART,
    wasm: readFileSync(RELEASED_CART_WASM),
    id: TETRIS_ID,
    staticBytes: MEMORY_BYTES,
    hasHeap: false,
  };
  return buildImage(source, board);
}
