// Bytes as the serial pane shows and takes them: ASCII as it is, and any other as \xNN.

const NAMED: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", "\\": "\\" };

/** A line feed ends the line, so a carriage return before it would only be clutter. */
export class TextOfBytes {
  /** A carriage return at the end waits here, as its line feed may come in the next piece. */
  private held = "";

  add(bytes: Uint8Array): string {
    const text = this.held + Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
    this.held = text.endsWith("\r") ? "\r" : "";
    return text
      .replace(/\r(?=\n|$)/g, "")
      .replace(/[^\n -~]/g, (other) => `\\x${other.charCodeAt(0).toString(16).padStart(2, "0")}`);
  }
}

/** UTF-8, with \n, \r, \t, \\ and \xNN. Any other backslash stands for itself. */
export function textAsBytes(text: string): Uint8Array {
  const bytes = text.split(/(\\x[\da-fA-F]{2}|\\[nrt\\])/).flatMap((part, index) => {
    if (index % 2 === 0) return [...new TextEncoder().encode(part)];
    return NAMED[part[1]]?.charCodeAt(0) ?? parseInt(part.slice(2), 16);
  });
  return Uint8Array.from(bytes);
}
