// Where the built-in game lies, and what is built from it.
import { join } from "node:path";
import { BUILD, ROOT } from "../../compiler/paths.ts";

export const TETRIS_SOURCE: string = join(ROOT, "assembly/tetris");
export const CART_WASM: string = join(BUILD, "tetris.wasm");
export const RELEASED_CART_WASM: string = join(ROOT, "sim/tetris/releases/revision-1.wasm");
/** The same cart with the chip's limits built in, which is what the simulator runs. */
export const GUARDED_CART_WASM: string = join(BUILD, "tetris.guarded.wasm");
/** The same cart with the functions' names, for profiles. */
export const NAMED_CART_WASM: string = join(BUILD, "tetris.names.wasm");
/** The whole simulator, cart included, in one file. */
export const PAGE_HTML: string = join(BUILD, "tetris.html");
