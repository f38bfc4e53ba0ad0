/** Three ways to run the same cart through the same game, on an emulated Cortex-M3. */
import { type Game, engineFolder, tetrisGame } from "./game.ts";
import type { Image } from "./image.ts";
import { measure } from "./measure.ts";
import type { Figures } from "./measure.ts";
import { buildPortImage } from "./port.ts";
import { buildStockImage } from "./stock-wasm3.ts";
import { buildWasm2cImage } from "./wasm2c.ts";

export type { Figures } from "./measure.ts";

export interface EngineComparison {
  port: Figures;
  /** wasm3 as shipped. */
  stock: Figures;
  /** With -Os like the others, which makes every load and store a call. */
  wasm2c: Figures;
  /** With -O2, which inlines them. */
  wasm2cForSpeed: Figures;
}

/** Throws if the engine draws, reports or stores anything that V8 does not. */
function figures(game: Game, name: string, build: (folder: string) => Image): Figures {
  return measure(name, build(engineFolder(name)), game).figures;
}

export function compareWithStock(game: Game): Pick<EngineComparison, "port" | "stock"> {
  return {
    port: figures(game, "port", (folder) => buildPortImage(game, folder)),
    stock: figures(game, "stock", (folder) => buildStockImage(game, folder)),
  };
}

/** Needs the built cart. */
export function compareEngines(): EngineComparison {
  const game = tetrisGame();
  return {
    ...compareWithStock(game),
    wasm2c: figures(game, "wasm2c", (folder) => buildWasm2cImage(game, "-Os", folder)),
    wasm2cForSpeed: figures(game, "wasm2c-speed", (folder) =>
      buildWasm2cImage(game, "-O2", folder),
    ),
  };
}
