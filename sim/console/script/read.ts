import type { Cart } from "../../cart.ts";
import { UserError } from "../user-error.ts";
import { isCapture, parseCapture } from "./capture.ts";
import { MAX_SCRIPT_BYTES } from "./limits.ts";
import { parseScript } from "./parse.ts";
import type { Script } from "./replay.ts";

/** Call this before reading a file, so that a huge one is refused at once. */
export function checkScriptSize(bytes: number): void {
  if (bytes > MAX_SCRIPT_BYTES) {
    throw new UserError(`a script has at most ${MAX_SCRIPT_BYTES / 1024 / 1024} MB`);
  }
}

/**
 * Reads a script, or one game of a capture from the board's UART. The cart is used to build the
 * starting block, and loses its own state.
 */
export function readScript(file: Uint8Array, cart: Cart, game?: number): Script {
  checkScriptSize(file.length);
  const text = new TextDecoder().decode(file);
  const lines = text.split(/\r\n?|\n/);
  if (isCapture(lines)) return parseCapture(lines, cart, game);
  if (text.includes("\0"))
    throw new UserError("this is not UTF-8 text: if it is UTF-16, save it as UTF-8");
  if (game !== undefined && game !== 1) throw new UserError("a script holds only one game");
  return parseScript(lines, cart);
}
