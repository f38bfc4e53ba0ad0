import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The package's folder. The bundled command line also lies one folder below it. */
export const ROOT: string = fileURLToPath(new URL("..", import.meta.url));
export const BUILD: string = join(ROOT, "build");
export const CART_WASM: string = join(BUILD, "tetris.wasm");
export const PREBUILT: string = join(ROOT, "prebuilt");
export const RELEASED_CART_WASM: string = join(ROOT, "sim/tetris/releases/revision-1.wasm");
/** The same cart with the chip's limits built in, which is what the simulator runs. */
export const GUARDED_CART_WASM: string = join(BUILD, "tetris.guarded.wasm");
/** The same cart with the functions' names, for profiles. */
export const NAMED_CART_WASM: string = join(BUILD, "tetris.names.wasm");

export const TETRIS_SOURCE: string = join(ROOT, "assembly/tetris");
export const CONSOLE_LIBRARY: string = join(ROOT, "assembly/console");
/** What a cart in any folder imports that library as. */
export const LIBRARY_NAME = "rdc-tetris/console";
