import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The package's folder. The bundled command line also lies one folder below it. */
export const ROOT: string = fileURLToPath(new URL("..", import.meta.url));
export const BUILD: string = join(ROOT, "build");
export const CART_WASM: string = join(BUILD, "tetris.wasm");
export const PREBUILT: string = join(ROOT, "prebuilt");
export const RELEASED_CART_WASM: string = join(ROOT, "sim/tetris/releases/revision-1.wasm");
