/** Three ways to run the same cart through the same game, on an emulated Cortex-M3. */
import { engineFolder, tetrisGame } from "./game.ts";
import type { Image } from "./image.ts";
import { measure } from "./measure.ts";
import type { Figures } from "./measure.ts";
import { buildPortImage } from "./port.ts";
import { buildStockImage } from "./stock-wasm3.ts";
import { buildWasm2cImage } from "./wasm2c.ts";

export type { Figures } from "./measure.ts";
export { profilePort, type PortProfile, type Share } from "./profile.ts";

export interface EngineComparison {
  port: Figures;
  /** wasm3 as shipped. */
  stock: Figures;
  /** With -Os like the others, which makes every load and store a call. */
  wasm2c: Figures;
  /** With -O2, which inlines them. */
  wasm2cForSpeed: Figures;
}

/** Needs the built cart. Throws if any engine draws, reports or stores anything that V8 does not. */
export function compareEngines(): EngineComparison {
  const game = tetrisGame();
  const figures = (name: string, build: (folder: string) => Image): Figures =>
    measure(name, build(engineFolder(name)), game).figures;
  return {
    port: figures("port", (folder) => buildPortImage(game, folder)),
    stock: figures("stock", (folder) => buildStockImage(game, folder)),
    wasm2c: figures("wasm2c", (folder) => buildWasm2cImage(game, "-Os", folder)),
    wasm2cForSpeed: figures("wasm2c-speed", (folder) => buildWasm2cImage(game, "-O2", folder)),
  };
}
