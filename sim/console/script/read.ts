// The one way in for scripts and captures, in the page and on the command line.
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { UserError } from "../../../compiler/user-error.ts";
import { parseCapture } from "./capture.ts";
import type { Dialect } from "./dialect.ts";
import { framesOf, isCapture } from "./frames.ts";
import { MAX_SCRIPT_BYTES } from "./limits.ts";
import { otherKindOf } from "./other-files.ts";
import { parseScript } from "./parse.ts";
import type { Script } from "./replay.ts";
import { Splitter } from "./splitter.ts";

/** A terminal's codes for colours and for the cursor. */
// eslint-disable-next-line no-control-regex
const TERMINAL_CODES = /\x1b\[[0-9;?]{0,40}[A-Za-z]/g;

function textOf(file: Uint8Array): string {
  return legacyHookDecode(file as Uint8Array<ArrayBuffer>).replace(TERMINAL_CODES, "");
}

/** Call this before reading a file, so that a huge one is refused at once. */
export function checkScriptSize(bytes: number): void {
  if (bytes > MAX_SCRIPT_BYTES) {
    throw new UserError(`a script has at most ${MAX_SCRIPT_BYTES / 1024 / 1024} MB`);
  }
}

/** Reads a script, or one game of a capture. Play it on `dialect.cartFor(script.block)`. */
export function readScript(file: Uint8Array, dialect: Dialect, game?: number): Script {
  checkScriptSize(file.length);
  const text = textOf(file);
  if (isCapture(text)) return parseCapture(text, dialect, game);
  const kind = otherKindOf(text);
  if (kind) throw new UserError(`this is no script and no capture, but ${kind}`);
  const script = parseScript(text, dialect);
  if (game !== undefined && game !== 1) throw new UserError("a script holds only one game");
  return script;
}

/** How many games a capture holds, damaged ones included. 0 for a script. */
export function countGames(file: Uint8Array): number {
  const text = textOf(file);
  const splitter = new Splitter();
  if (isCapture(text)) for (const frame of framesOf(text)) splitter.add(frame);
  return splitter.count;
}

/** What shows only once the script has been played to its end. */
export function notesAfter(
  { block, end, statedScore, looksComplete }: Script,
  dialect: Dialect,
  cart = dialect.cartFor(block),
): string[] {
  const score = cart.score() ?? 0;
  const notes: string[] = [];
  if (looksComplete && dialect.isInPlay(cart)) {
    notes.push(`the log stops in mid-game, at step ${end}`);
  }
  if ((statedScore ?? score) !== score) {
    notes.push(
      `its title states a score of ${statedScore}, but it ends on ${score}: it was cut short or edited`,
    );
  }
  return notes;
}
