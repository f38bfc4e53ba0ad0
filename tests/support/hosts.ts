import { describe } from "vitest";
import { blockOf, Game, type PowerUp } from "./game.ts";

export interface Host {
  /** A game from a script's set-up lines. */
  play(...lines: string[]): Game;
  /** A game from what is stored, or from nothing. */
  powerUp(block: Uint8Array | null, options?: PowerUp): Game;
}

/** Runs the same tests in the simulator and on every virtual board. */
export function onEveryHost(tests: (host: Host) => void): void {
  const powerUp: Host["powerUp"] = (block, options) => new Game(block, options);
  describe("simulator", () => tests({ powerUp, play: (...lines) => powerUp(blockOf(...lines)) }));
}
