import { Report, State } from "../contract.ts";
import type { Cart } from "../tetris-host.ts";
import { resultOf } from "../result.ts";

/** The cart owns the block's format, so a spare one is asked what a block holds. */
export class Inspector {
  constructor(readonly cart: Cart) {}

  loads(block: Uint8Array): boolean {
    return Boolean(this.cart.start(block) & Report.Loaded);
  }

  /** Whether its game is impossible. */
  dropsGame(block: Uint8Array): boolean {
    return Boolean(this.cart.start(block) & Report.GameDropped);
  }

  holdsGame(block: Uint8Array): boolean {
    return this.loads(block) && this.cart.exports.state() === State.Paused;
  }

  /** Tells one game with progress from another, whatever settings and records are stored with it. */
  gameIn(block: Uint8Array): string | undefined {
    if (!this.holdsGame(block) || !this.cart.exports.hasProgress()) return undefined;
    const { mode, playedMs, score, board } = resultOf(this.cart);
    return [mode, playedMs, score, board].join();
  }
}
