// Tells what a file is that is neither a script nor a capture.

/** Enough of a file to tell. */
export const HEAD_BYTES = 2048;

const PROGRESS = /^\s*\{[^]*"kind"\s*:\s*"rdc-tetris progress"/;

/** By how they begin, read as UTF-8. */
const KINDS: readonly (readonly [RegExp, string])[] = [
  [PROGRESS, `exported progress, which "Import progress" in the page takes`],
  [/^\ufffdPNG/, "a PNG picture"],
  [/^\ufffd{3,4}[^]{2,3}(JFIF|Exif)|^GIF8[79]a|^RIFF[^]{1,4}WEBP/, "a picture"],
  [/^%PDF-/, "a PDF document"],
  [/^\{\\rtf/, "rich text (save it as plain text)"],
  [/^PK\cC\cD/, "a ZIP archive or an office document (unpack it, or save it as plain text)"],
  [/^\0asm/, "a compiled cart"],
  [/^\x7fELF|^:[0-9A-F]{10,}\s|^\0[^]\0 [^]{1,2}\0[\b]/, "a firmware image"],
  [/^\s*<(!doctype|html|\?xml|svg)/i, "a web page or XML"],
  [/^\s*(\{\s*"|\[\s*[{"])/, "JSON"],
];

/** A terminal's banner, or its time stamp. */
const TERMINAL =
  /putty|minicom|picocom|tera ?term|coolterm|terminal|\bCOM\d|\/dev\/(tty|cu)|\d:\d\d:\d\d/i;
/** The share of bytes that are no text, from which a file looks like a wrong baud rate. */
const GARBLED_SHARE = 0.25;

export const isProgress = (text: string): boolean => PROGRESS.test(text.slice(0, HEAD_BYTES));

/** Completes "this is ...". */
export function otherKindOf(text: string): string | undefined {
  const head = text.slice(0, HEAD_BYTES);
  return KINDS.find(([beginning]) => beginning.test(head))?.[1];
}

/** Whether a serial terminal may have saved this, though it caught no line of the log. */
export function looksCaptured(text: string): boolean {
  // UTF-16 with no mark is half zeros, and is text all the same.
  const head = text.slice(0, HEAD_BYTES).replaceAll("\0", "");
  const garbled = head.match(/\ufffd|[^\P{Cc}\s]/gu)?.length ?? 0;
  const statements = head.replace(/^\s*#.*/gm, "");
  return garbled >= GARBLED_SHARE * head.length || TERMINAL.test(statements);
}
