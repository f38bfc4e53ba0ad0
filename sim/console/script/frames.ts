// Finds the board's log lines wherever they stand in what a serial terminal saved.
import { LineCounter } from "./lines.ts";
import { Unwrapper } from "./wrapped.ts";

export interface Frame {
  line: number;
  /** How many lines the board meant to send before it, modulo 256. */
  sequence: number;
  kind: string;
  text: string;
}

/** The kind of what was once a frame. */
export const DAMAGED = "?";

// Each part is bounded and the tail is optional, so that no text makes the search go back.
const FRAME = /\$([0-9A-F]{2})(?=\s)([^$*\r\n]{0,250})(?:\*([0-9A-F]{2,4}))?/iy;
const CUT_AT_END = /\$[0-9A-F]{0,2}\s{0,9}$/iy;
const WHOLE_FRAME = /\$[0-9A-F]{2}[^\S\r\n]{1,20}[A-Z][^\S\r\n][^$*\r\n]{1,230}\*[0-9A-F]{2}/iy;
/** A line may be wrapped, or cut, as early as in its count. */
const START = /\$[0-9A-F]{0,2}(?=\s|$)/gi;
const BODY = /^ [A-Z] /;
const SUMMED_GAME = /^\s+G\s+[12]\b/i;
/** What stands before a frame that a script quotes, in a comment or as received text. */
const QUOTING = /^\s*(([a-z]+\s[^#$]*)?#|at\s+\d+\s+receive\s)/i;
const LONGEST_PREFIX = 10_000;

function matchAt(sticky: RegExp, text: string, index = 0): RegExpExecArray | null {
  sticky.lastIndex = index;
  return sticky.exec(text);
}

export function isCapture(text: string): boolean {
  const search = new RegExp(START);
  const lineEnd = /[\r\n]|$/g;
  const unwrapper = new Unwrapper(text);
  for (let from = 0, match; (match = search.exec(text));) {
    const isWhole =
      matchAt(WHOLE_FRAME, text, match.index) ??
      unwrapper.mend(match.index, (line) => checked(matchAt(FRAME, line), false));
    if (!isWhole) continue;
    const before = text.slice(Math.max(from, match.index - LONGEST_PREFIX), match.index);
    const lineStart = Math.max(before.lastIndexOf("\n"), before.lastIndexOf("\r")) + 1;
    if (!QUOTING.test(before.slice(lineStart))) return true;
    lineEnd.lastIndex = match.index;
    from = search.lastIndex = lineEnd.exec(text)!.index;
  }
  return false;
}

export function* framesOf(text: string): Generator<Frame> {
  const lines = new LineCounter(text);
  const unwrapper = new Unwrapper(text);
  let hasCrcs: boolean | undefined;
  for (const { index } of text.matchAll(START)) {
    const line = lines.lineAt(index);
    const match = matchAt(FRAME, text, index);
    const good: Checked | undefined =
      checked(match, hasCrcs) ?? unwrapped(unwrapper, index, hasCrcs);
    if (good) {
      const { sequence, sent } = good;
      hasCrcs = good.hasCrc;
      yield { line, sequence, kind: sent[1], text: sent.slice(3) };
    } else if (match ?? matchAt(CUT_AT_END, text, index)) {
      yield { line, sequence: NaN, kind: DAMAGED, text: "" };
    }
  }
}

interface Checked {
  sequence: number;
  /** The body. */
  sent: string;
  hasCrc: boolean;
}

/** Gives a match of FRAME whose check fits. `hasCrcs` is whether the log is in format 3 so far. */
function checked(match: RegExpExecArray | null, hasCrcs?: boolean): Checked | undefined {
  if (!match?.[3]) return undefined;
  const [, count, body, check] = match;
  const head = count.toUpperCase();
  const byCrc = check.length === 4 && spellingWith(crcOf, check, head, body);
  // A damaged frame of format 3 must not pass by the weaker check.
  const maySum = !hasCrcs || SUMMED_GAME.test(body);
  const sent = byCrc || (maySum && spellingWith(sumOf, check.slice(0, 2), head, body));
  return sent ? { sequence: parseInt(count, 16), sent, hasCrc: Boolean(byCrc) } : undefined;
}

/** While the format is unknown, a wrong guess could pass by the weaker check. So the CRC goes first. */
function unwrapped(unwrapper: Unwrapper, index: number, hasCrcs?: boolean): Checked | undefined {
  const mended = (needsCrc: boolean): Checked | undefined =>
    unwrapper.mend(index, (line) => checked(matchAt(FRAME, line), needsCrc));
  return hasCrcs === undefined ? (mended(true) ?? mended(false)) : mended(hasCrcs);
}

/** The body as the board sent it, if the check fits. */
function spellingWith(
  checkOf: (text: string) => number,
  check: string,
  head: string,
  body: string,
): string | undefined {
  const fits = (spelling: string): boolean =>
    BODY.test(spelling) && checkOf(head + spelling) === parseInt(check, 16);
  return fits(body) ? body : respelt(body).find(fits);
}

/** An editor may have changed the spaces or the case. Only free text has small letters of its own. */
function respelt(body: string): string[] {
  const tidy = body.replace(/\s+/g, " ");
  return [tidy.slice(0, 2).toUpperCase() + tidy.slice(2), tidy.toUpperCase()];
}

/** The check of format 3: CRC-16/XMODEM, as in firmware/log.c. */
export function crcOf(text: string): number {
  let crc = 0;
  for (let at = 0; at < text.length; at++) {
    let top = (crc >> 8) ^ text.charCodeAt(at);
    top ^= top >> 4;
    crc = ((crc << 8) ^ (top << 12) ^ (top << 5) ^ top) & 0xffff;
  }
  return crc;
}

/** A line as the board would send it, with its line end. */
export function frameText(sequence: number, kind: string, text: string): string {
  const digits = (value: number, count: number): string =>
    value.toString(16).toUpperCase().padStart(count, "0");
  const checked = `${digits(sequence & 0xff, 2)} ${kind} ${text}`;
  return `$${checked}*${digits(crcOf(checked), 4)}\r\n`;
}

/** The check of formats 1 and 2. It misses characters that have changed places. */
function sumOf(text: string): number {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum += text.charCodeAt(at);
  return sum % 256;
}

/** What a cart itself sent, out of all that its board did. A `filler` keeps it in its place. */
export function withoutFrames(uart: string, filler = ""): string {
  const frames = /\$[0-9A-F]{2} [A-Z] [^$*\r\n]*\*(?:[0-9A-F]{2}){1,2}\r\n/g;
  return uart.replace(frames, (frame) => filler.repeat(frame.length));
}
