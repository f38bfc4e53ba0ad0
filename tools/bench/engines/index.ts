/** Three ways to run the same cart through the same game, on an emulated Cortex-M3. */
import { benchmarkSession, cartForChip, engineFolder, portOfCart } from "./game.ts";
import { measure } from "./measure.ts";
import type { Figures } from "./measure.ts";
import { buildPortImage } from "./port.ts";
import { buildStockImage } from "./stock-wasm3.ts";
import { buildWasm2cImage } from "./wasm2c.ts";

export type { Figures } from "./measure.ts";
export { profilePort, type PortProfile, type Share } from "./profile.ts";

export interface EngineComparison {
  /** The length of the game, a Sprint that the bot wins. */
  steps: number;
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
  const session = benchmarkSession();
  const wasm = cartForChip();
  const portFolder = engineFolder("port");
  const port = portOfCart(portFolder);
  const stock = buildStockImage(wasm, port.program, engineFolder("stock"));
  const wasm2c = buildWasm2cImage(wasm, port.program, "-Os", engineFolder("wasm2c"));
  const wasm2cForSpeed = buildWasm2cImage(wasm, port.program, "-O2", engineFolder("wasm2c-speed"));
  return {
    steps: session.reduce(
      (sum, a) => sum + (a.kind === "call" && a.name === "step" ? a.times : 0),
      0,
    ),
    port: measure("The port", buildPortImage(port, portFolder), session).figures,
    stock: measure("wasm3 as shipped", stock, session).figures,
    wasm2c: measure("wasm2c", wasm2c, session).figures,
    wasm2cForSpeed: measure("wasm2c with -O2", wasm2cForSpeed, session).figures,
  };
}
