import { MAX_BLOCK_BYTES } from "../../../assembly/console/contract.ts";
import type { Dialect } from "./dialect.ts";
import { bytesOfHex, isHex } from "./hex.ts";
import { LineCounter, statementsOf } from "./lines.ts";
import { looksCaptured } from "./other-files.ts";
import type { Script } from "./replay.ts";
import { Timeline } from "./timeline.ts";
import { concerningLine, quote, ScriptError, type Words } from "./words.ts";
import { DOWNLOAD_TITLE } from "./write.ts";

const NO_LOG_LINES =
  "\nThe file has no log lines. For a capture, check that the log is on, the wiring (the board's TX, PB6 on the controller, " +
  "to the adapter's RX, and ground to ground) and the baud rate (115200, 8N1).";
const CUT_SHORT = `this download has no "end" line, so it may have been cut short`;

/** Reads a script's text. A download that was cut in mid-line plays up to that line. */
export function parseScript(text: string, dialect: Dialect): Script {
  try {
    return parseLines(text, dialect);
  } catch (error) {
    if (!(error instanceof ScriptError && titleOf(text))) throw error;
    if (error.line !== new LineCounter(text).lineAt(text.length)) throw error;
    const script = parseLines(text.slice(0, text.lastIndexOf("\n") + 1), dialect);
    if (!script.notes.includes(CUT_SHORT)) throw error;
    script.notes.push(`${error.message}; that line is left out`);
    return script;
  }
}

function titleOf(text: string): RegExpExecArray | null {
  return DOWNLOAD_TITLE.exec(text.slice(0, 200));
}

function parseLines(text: string, dialect: Dialect): Script {
  const setUp = dialect.setUpLines();
  const timeline = new Timeline(dialect.cart);
  const keywords = new Map(
    [...setUp.keywords, "state", "at", "expect"].map((word) => [word, word]),
  );
  const state = { hex: "", line: 0 };
  let excludesState = false;
  let isEmpty = true;

  for (const words of statementsOf(text)) {
    const keyword = isEmpty
      ? firstKeyword(words, keywords, text, dialect)
      : words.oneOf("a keyword", keywords);
    isEmpty = false;
    if (keyword === "at") {
      timeline.read(words);
    } else if (keyword === "expect") {
      timeline.expect(words);
    } else {
      if (keyword === "state") state.line ||= words.line;
      else excludesState ||= !setUp.besideState.includes(keyword);
      if (state.line && excludesState) {
        words.fail(`"state" holds a whole starting position, so it takes no other set-up lines`);
      }
      if (keyword === "state") state.hex = withMoreState(state.hex, words);
      else setUp.read(keyword, words);
    }
    words.end();
  }

  const { changes, events, end, firstUses, firstNeedless } = timeline;
  const script: Script = { ...setUp.toStart(), changes, events, end, firstUses, notes: [] };
  if (timeline.expectations.length) script.expectations = timeline.expectations;
  if (state.line) {
    const open = (): Uint8Array => dialect.openState(bytesOfHex(state.hex));
    script.block = concerningLine(state.line, "the state", open);
  }
  if (isEmpty) script.notes.push("the file is empty, or all comments, so nothing is played");
  if (firstNeedless) script.notes.push(firstNeedless);

  const title = titleOf(text);
  if (title?.[1]) script.statedScore = Number(title[1]);
  if (title && !timeline.hasEnded && (end || script.statedScore)) {
    script.notes.push(CUT_SHORT);
  }
  return script;
}

/** A file that is no script from its first word on may be a capture that caught nothing. */
function firstKeyword(
  words: Words,
  keywords: ReadonlyMap<string, string>,
  text: string,
  dialect: Dialect,
): string {
  const word = words.word("a keyword");
  const keyword = keywords.get(word.toLowerCase());
  if (keyword) return keyword;
  const advice = dialect.adviceFor?.(word);
  if (advice) words.fail(advice);
  const found = /[\0\ufffd]/.test(word)
    ? "bytes that are neither UTF-8 nor UTF-16 with a byte-order mark"
    : quote(word);
  const expected = `a keyword (${[...keywords.keys()].join(", ")})`;
  return words.fail(
    `expected ${expected}, but found ${found}.${looksCaptured(text) ? NO_LOG_LINES : ""}`,
  );
}

function withMoreState(state: string, words: Words): string {
  const hex = words.word("hexadecimal digits");
  if (!isHex(hex)) words.fail(`expected pairs of hexadecimal digits, but found ${quote(hex)}`);
  if (state.length + hex.length > 2 * MAX_BLOCK_BYTES) {
    words.fail(`a state has at most ${MAX_BLOCK_BYTES} bytes`);
  }
  return state + hex;
}
