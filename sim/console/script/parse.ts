import type { Cart } from "../../cart.ts";
import type { Script } from "./replay.ts";
import { SetUp } from "../../tetris/set-up.ts";
import { Timeline } from "./timeline.ts";
import { MAX_LINE_CHARACTERS } from "./limits.ts";
import { ScriptError, Words } from "./words.ts";

/** Reads a script's lines. The cart builds the starting block, and loses its own state. */
export function parseScript(lines: readonly string[], cart: Cart): Script {
  const setUp = new SetUp(cart);
  const timeline = new Timeline();
  const keywords = new Map([...setUp.readers.keys(), "at"].map((keyword) => [keyword, keyword]));

  lines.forEach((line, index) => {
    const code = line.split("#", 1)[0].trim();
    if (!code) return;
    if (code.length > MAX_LINE_CHARACTERS) {
      throw new ScriptError(index + 1, `a line has at most ${MAX_LINE_CHARACTERS} characters`);
    }
    const words = new Words(index + 1, code.split(/\s+/));
    const keyword = words.oneOf("a keyword", keywords);
    if (keyword === "at") timeline.read(words);
    else setUp.read(keyword, words);
    words.end();
  });

  const { changes, end, firstDirectAction, firstNeedless } = timeline;
  const notes = firstNeedless ? [firstNeedless] : [];
  return { block: setUp.toBlock(), changes, end, firstDirectAction, notes };
}
