// A script's `expect` lines. They are only read here: `run` and `test` check them.
import { UserError } from "../../../compiler/user-error.ts";
import type { VariableType } from "../../../compiler/variables.ts";
import type { CartHost } from "../host.ts";
import { Watch } from "../watch.ts";
import type { Expected, Scalar } from "./replay.ts";
import { readBytes } from "./serial.ts";
import { quote, type Words } from "./words.ts";

const DECIMAL = /^[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|Infinity|NaN)$/i;
const INTEGER = /^([+-]?)(\d+|0x[0-9a-f]+|0b[01]+)$/i;
const BOOLS = new Map([true, false].map((value) => [`${value}`, value]));

/** Reads what follows the word `expect`. */
export function readExpected(words: Words, cart: CartHost): Expected {
  const name = words.word("score, sent, picture or the name of a variable");
  // A cart may have variables with these names. Then the value tells which is meant.
  const isVariable = cart.info.variables?.all.some((it) => it.name === name);
  const keyword = name.toLowerCase();
  if (keyword === "score" && (cart.exports.score || !isVariable)) {
    if (!cart.exports.score) words.fail("the cart exports no `score` function");
    return { kind: "score", score: words.integer("a score", -(2 ** 31), 2 ** 31 - 1) };
  }
  if (keyword === "sent" && (!isVariable || words.next?.startsWith('"'))) {
    if (!cart.exports.transmit) words.fail("the cart exports no `transmit`, so it sends nothing");
    return { kind: "sent", bytes: readBytes(words) };
  }
  if (keyword === "picture" && (!isVariable || /\.png"?$/i.test(words.next ?? ""))) {
    return { kind: "picture", file: readPictureFile(words) };
  }

  const { type } = watchOf(name, cart, words);
  const value = readValue(words, name, type);
  const within =
    typeof value === "number" || typeof value === "bigint" ? marginIn(words) : undefined;
  return { kind: "variable", name, value, within };
}

function watchOf(name: string, { info }: CartHost, words: Words): Watch {
  try {
    return new Watch(info, name);
  } catch (error) {
    if (error instanceof UserError) words.fail(error.message);
    throw error;
  }
}

/** Recording writes this file, so a script from elsewhere must not be able to name just any. */
function readPictureFile(words: Words): string {
  const word = words.word("the name of a .png file");
  const file = word.replace(/^"(.*)"$/, "$1").replaceAll("\\", "/");
  if (!/\.png$/i.test(file))
    words.fail(`expected the name of a .png file, but found ${quote(word)}`);
  if (/^\/|:|(^|\/)\.\.\//.test(file)) {
    words.fail(`${quote(file)} must lie in the script's folder, or in one below it`);
  }
  return file;
}

function readValue(words: Words, name: string, type: VariableType): Scalar {
  if (type.kind === "bool") return words.oneOf("a bool", BOOLS);
  if (type.kind === "number") {
    return type.name.startsWith("f") ? readDecimal(words) : readInteger(words);
  }
  if (type.kind === "enum") {
    if (INTEGER.test(words.next ?? "")) return readInteger(words);
    const members = Object.entries(type.members);
    const expected = `one of ${members.map(([member]) => member).join(", ")}`;
    const word = words.word(expected);
    const plain = word.toLowerCase().replace(`${type.name.toLowerCase()}.`, "");
    const found = members.find(([member]) => member.toLowerCase() === plain);
    return BigInt(found?.[1] ?? words.fail(`expected ${expected}, but found ${quote(word)}`));
  }

  if (words.next?.toLowerCase() === "null" && words.word("null")) return null;
  if (type.kind === "string") {
    if (!words.next?.startsWith('"'))
      words.fail(`${name} is a string, so give "text" in straight quotes`);
    return new TextDecoder().decode(Uint8Array.from(readBytes(words)));
  }
  const part = type.kind === "array" ? "[0]" : type.fields.length && `.${type.fields[0].name}`;
  return words.fail(
    `${name} is not one value${part ? `; name a part, such as ${name}${part}` : ""}`,
  );
}

function readInteger(words: Words): bigint {
  const word = words.word("a whole number");
  const [, sign, digits] =
    INTEGER.exec(word) ?? words.fail(`expected a whole number, but found ${quote(word)}`);
  return sign === "-" ? -BigInt(digits) : BigInt(digits);
}

function readDecimal(words: Words): number {
  const word = words.word("a number");
  if (!DECIMAL.test(word)) words.fail(`expected a number such as 0.5, but found ${quote(word)}`);
  return Number(word.replace(/infinity/i, "Infinity"));
}

function marginIn(words: Words): number | undefined {
  if (words.next?.toLowerCase() !== "within") return undefined;
  words.word("within");
  return Math.abs(readDecimal(words));
}
