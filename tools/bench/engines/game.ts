/** The cart and the game that every engine runs. */
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import binaryen from "assemblyscript/binaryen";
import { Mode } from "../../../assembly/contract.ts";
import { recordBotGame } from "../../../sim/tetris/bot/record.ts";
import { CART_MEMORY_BYTES } from "../../../sim/cart.ts";
import { loadCart } from "../../load-cart.ts";
import { BUILD, CART_WASM, NAMED_CART_WASM } from "../../paths.ts";
import { sessionOf, startingBlock } from "../../tetris/sessions.ts";
import { generatePort } from "../../port/index.ts";
import { CART_EXPORTS, trainingSession } from "../../tetris/sessions.ts";
import type { Port } from "../../port/index.ts";
import type { Action } from "../../port/session.ts";

const SEED = 1;
const MAX_STEPS = 600_000;

/** A whole Sprint by the bot, from power-up to the win, and then a check of all memory. */
export function benchmarkSession(): Action[] {
  const cart = loadCart();
  const replay = recordBotGame(cart, startingBlock(cart, Mode.Sprint, SEED), {
    maxSteps: MAX_STEPS,
  });
  if (!cart.exports.won()) throw new Error("The bot did not win the benchmark's Sprint.");
  return [...sessionOf(cart, replay), { kind: "memory" }];
}

/** An empty folder under build/. */
export function engineFolder(name: string): string {
  const folder = join(BUILD, "bench", "engines", name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** The port just as the firmware has it. */
export function portOfCart(outDir: string): Port {
  const wasm = readFileSync(NAMED_CART_WASM);
  const training = trainingSession(wasm);
  return generatePort({
    wasm,
    exports: CART_EXPORTS,
    memoryBytes: CART_MEMORY_BYTES,
    outDir,
    training,
  });
}

/** The port leaves out what only the desktop calls, so in fairness the other engines may too. */
export function cartForChip(): Uint8Array {
  const wasm = readFileSync(CART_WASM);
  const module = binaryen.readBinary(wasm);
  module.setFeatures(binaryen.Features.BulkMemory | binaryen.Features.SignExt);
  for (const { name, kind } of WebAssembly.Module.exports(new WebAssembly.Module(wasm))) {
    if (kind !== "memory" && !CART_EXPORTS.includes(name)) module.removeExport(name);
  }
  module.runPasses(["remove-unused-module-elements"]);
  return module.emitBinary();
}
