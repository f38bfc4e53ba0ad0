// What a cart declares about itself, in the cart.json beside its index.ts.
import { createHash } from "node:crypto";
import { basename } from "node:path";
import type { StopMessage } from "../cart-info.ts";
import { refuse } from "../problems.ts";
import { jsonIn } from "./json-file.ts";
import type { PlugIn, PlugIns } from "./plug-in.ts";

export const CART_FILE = "cart.json";

/** Under 6 ms on the wire. */
export const MAX_STOP_MESSAGE_BYTES = 64;

const AIMS = ["speed", "balance", "size"] as const;

/** Each key, with the function that checks its value. */
const KEYS = {
  id: (value: unknown) => parseInt(textOf("id", value, /^[0-9a-f]{8}$/i, ID_RULE), 16),
  name: (value: unknown) => textOf("name", value, /^(?=.*\S)\P{Cc}{1,40}$/u, NAME_RULE),
  /** What a desktop adds for it. The compiler only passes it on. */
  companion: (value: unknown) => textOf("companion", value, /./, "a name in quotes"),
  noAssert: (value: unknown) =>
    typeof value === "boolean" ? value : fail('"noAssert" must be true or false'),
  optimise: (value: unknown) =>
    AIMS.find((aim) => aim === value) ?? fail('"optimise" must be "speed", "balance" or "size"'),
  stopMessage: stopMessageOf,
};
const ID_RULE = 'eight hex digits in quotes, like "3fa91c07"';
const NAME_RULE = 'one line of 1 to 40 characters in quotes, like "My game"';

export type Declared = { [Key in keyof typeof KEYS]?: ReturnType<(typeof KEYS)[Key]> } & {
  id: number;
  name: string;
};
export type CartFile = Declared & { plugIns: PlugIn[]; plugInKeys: Record<string, unknown> };

function fail(cause: string): never {
  refuse(CART_FILE, cause);
}

const listed = (names: string[]): string => names.map((name) => JSON.stringify(name)).join(", ");

/** `given` counts in place of the file's keys. */
export function readCartFile(folder: string, offered: PlugIns = {}, given = {}): CartFile {
  const { plugIns: names = [], ...keys } = Object.assign(jsonIn(folder, CART_FILE), given);
  const plugIns = plugInsOf(names, offered);
  const name = basename(folder);
  const cart: CartFile = { id: idOf(name), name, plugIns, plugInKeys: {} };
  const theirs = plugIns.flatMap((plugIn) => plugIn.keys);
  for (const [key, value] of Object.entries(keys)) {
    if (theirs.includes(key)) cart.plugInKeys[key] = value;
    else if (Object.hasOwn(KEYS, key)) Reflect.set(cart, key, KEYS[key as keyof Declared](value));
    else if (Object.hasOwn(given, key)) fail(`--${key} does not apply to this cart.`);
    else {
      const known = listed([...Object.keys(KEYS), "plugIns", ...theirs]);
      fail(`there is no key ${JSON.stringify(key)}. It may hold ${known}.`);
    }
  }
  return cart;
}

/** The same name gives the same id on every system, however that one spells accents or case. */
function idOf(name: string): number {
  return createHash("sha256").update(name.normalize().toLowerCase()).digest().readUInt32LE() || 1;
}

function textOf(key: string, value: unknown, shape: RegExp, rule: string): string {
  if (typeof value === "string" && shape.test(value)) return value;
  return fail(`"${key}" must be ${rule}, but is ${JSON.stringify(value)}`);
}

function plugInsOf(names: unknown, offered: PlugIns): PlugIn[] {
  if (Array.isArray(names) && names.every((name) => Object.hasOwn(offered, name))) {
    return [...new Set(names)].map((name) => offered[name]);
  }
  const known = listed(Object.keys(offered));
  return fail(`"plugIns" must be a list out of [${known}], but is ${JSON.stringify(names)}`);
}

function stopMessageOf(value: unknown): StopMessage {
  const isText = typeof value === "string";
  const bytes = isText ? Array.from(value, (character) => character.codePointAt(0)!) : value;
  if (!Array.isArray(bytes)) {
    fail('"stopMessage" must be text, like "S\\n", or a list of bytes, like [170, 0, 0]');
  }
  if (bytes.length === 0 || bytes.length > MAX_STOP_MESSAGE_BYTES) {
    fail(`"stopMessage" must have 1 to ${MAX_STOP_MESSAGE_BYTES} bytes, not ${bytes.length}`);
  }
  const highest = isText ? 0x7f : 0xff;
  const wrong = bytes.findIndex((byte) => !Number.isInteger(byte) || byte < 0 || byte > highest);
  if (wrong < 0) return { bytes, isLine: isText && value.endsWith("\n") };
  return fail(
    isText
      ? `"stopMessage" holds "${[...value][wrong]}", which is not ASCII. Write it as a list of bytes.`
      : `"stopMessage" holds ${JSON.stringify(bytes[wrong])}, which is no whole number from 0 to 255`,
  );
}
