// What the measurements on the virtual board share.
import type { Input } from "../../assembly/contract.ts";
import type { Board } from "../../boards/board.ts";
import { BoardGame, type GameOptions } from "../../sim/board/play.ts";
import { Playback } from "../../sim/console/playback.ts";
import { blockOfSetUp } from "../../sim/tetris/dialect.ts";
import { loadCart } from "../load-cart.ts";

/** A button, the step in which it goes down, and for how many steps; 20 by default. */
export type Press = readonly [button: Input, at: number, steps?: number];

export function blockOf(setUp: readonly string[]): Uint8Array {
  return blockOfSetUp(setUp, loadCart());
}

export function bootWith(board: Board, setUp: readonly string[], options?: GameOptions): BoardGame {
  return new BoardGame(board, { block: blockOf(setUp), ...options });
}

/** Puts another game, as old as this one, into the chip. That is far quicker than booting with it. */
export function swapGame(game: BoardGame, setUp: readonly string[]): void {
  const cart = loadCart();
  new Playback(cart, { block: blockOf(setUp), changes: [], end: game.step }).runTo(game.step);
  cart.exports.draw();
  game.memory = cart.snapshot();
}

/** Plays up to a step, and gives the modelled time from its sample of the pins to the last pixel. */
export function playTo(game: BoardGame, lastStep: number, presses: readonly Press[]): number {
  let sampledAt = 0;
  game.runTo(lastStep, (step) => {
    sampledAt = game.board.now;
    return presses.reduce(
      (down, [button, at, steps = 20]) => (step >= at && step < at + steps ? down | button : down),
      0,
    );
  });
  return game.board.lastPixelAt - sampledAt;
}

/** Like `playTo`, for a step that must have drawn something. */
export function timeToDraw(game: BoardGame, step: number, presses: readonly Press[]): number {
  const ms = playTo(game, step, presses);
  if (ms <= 0) throw new Error(`Step ${step} drew nothing, so there is nothing to time.`);
  return ms;
}
