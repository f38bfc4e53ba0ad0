import { State } from "../contract.ts";
import type { Cart } from "../tetris-host.ts";
import type { Replay } from "../../console/script/replay.ts";
import { Fingers } from "./fingers.ts";

export interface BotOptions {
  /** The game is cut off here if it has not ended. */
  maxSteps: number;
  /** For how long a tap is down, and then up. */
  tapMs?: number;
}

/** Lets the bot play from a block with Button2-7 alone. The cart is left at the last step. */
export function recordBotGame(
  cart: Cart,
  block: Uint8Array,
  { maxSteps, tapMs = 20 }: BotOptions,
): Replay {
  cart.start(block);
  const fingers = new Fingers(cart, tapMs);
  const replay: Replay = { block, changes: [], end: 0 };
  let down = 0;
  while (replay.end < maxSteps && cart.exports.state() !== State.GameOver) {
    for (const inputs of fingers.nextInputs().slice(0, maxSteps - replay.end)) {
      cart.exports.step(inputs);
      replay.end++;
      if (inputs !== down) replay.changes.push({ at: replay.end, inputs });
      down = inputs;
    }
  }
  return replay;
}
