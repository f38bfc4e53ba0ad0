// The serial port's bytes as scripts write them: "text" in quotes, or pairs of hexadecimal digits.
import { bytesOfHex, hexOf, isHex } from "./hex.ts";
import { quote, type Words } from "./words.ts";

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", '"': '"', "\\": "\\" };
const LETTERS = new Map(Object.entries(ESCAPES).map(([letter, text]) => [text, letter]));

export function quoteBytes(bytes: readonly number[]): string {
  const characters = bytes.map((byte) => {
    const character = String.fromCharCode(byte);
    if (LETTERS.has(character)) return `\\${LETTERS.get(character)}`;
    return byte >= 0x20 && byte < 0x7f ? character : `\\x${hexOf([byte])}`;
  });
  return `"${characters.join("")}"`;
}

export function readBytes(words: Words): number[] {
  const expected = '"text" in straight quotes, or pairs of hexadecimal digits';
  const bytes: number[] = [];
  do {
    const word = words.word(expected);
    if (isHex(word)) bytes.push(...bytesOfHex(word));
    else if (/^"([^"\\]|\\.)*"$/.test(word)) bytes.push(...unquote(word.slice(1, -1), words));
    else words.fail(`expected ${expected}, but found ${quote(word)}`);
  } while (words.remain);
  return bytes;
}

function unquote(text: string, words: Words): number[] {
  return [...text.matchAll(/\\x([0-9a-f]{2})|\\(.)|[^\\]+/gi)].flatMap(([part, hex, letter]) => {
    if (hex) return [parseInt(hex, 16)];
    const plain = letter ? ESCAPES[letter] : part;
    if (!plain) words.fail(`the escapes are \\n, \\r, \\t, \\", \\\\ and \\x41, but not ${part}`);
    return [...new TextEncoder().encode(plain)];
  });
}
