/** The cart and the game that every engine runs. */
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Mode } from "../../sim/tetris/contract.ts";
import { recordBotGame } from "../../sim/tetris/bot/record.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { BUILD } from "../../compiler/paths.ts";
import { NAMED_CART_WASM } from "../../sim/tetris/files.ts";
import type { Action } from "../../scripts/tune/runner.ts";
import { hostFor, sessionOf, startingBlock } from "../../scripts/tune/tetris-sessions.ts";
import { type Subject, subjectOf } from "./subject.ts";

export interface Game extends Subject {
  session: Action[];
}

const SEED = 1;
const MAX_STEPS = 600_000;

/** A whole Sprint by the bot, from power-up to the win, and then a check of all memory. */
export function tetrisGame(): Game {
  const cart = loadCart();
  const replay = recordBotGame(cart, startingBlock(cart, Mode.Sprint, SEED), {
    maxSteps: MAX_STEPS,
  });
  if (!cart.exports.won()) throw new Error("The bot did not win the benchmark's Sprint.");
  const wasm = readFileSync(NAMED_CART_WASM);
  return {
    ...subjectOf(wasm, hostFor(wasm, cart.info.memoryBytes)),
    session: [...sessionOf(loadCart(), replay), { kind: "memory" }],
  };
}

/** An empty folder under build/. */
export function engineFolder(name: string): string {
  const folder = join(BUILD, "bench", "engines", name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  return folder;
}
