// What a cart declares about itself, in the cart.json beside its index.ts.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { StopMessage } from "../../sim/console/cart-info.ts";
import { UserError } from "../user-error.ts";

export const CART_FILE = "cart.json";

/** Under 6 ms on the wire. */
export const MAX_STOP_MESSAGE_BYTES = 64;

/** Each key, with the function that checks its value. */
const KEYS = {
  stopMessage: stopMessageOf,
};

export type CartFile = { [Key in keyof typeof KEYS]?: ReturnType<(typeof KEYS)[Key]> };

function fail(cause: string): never {
  throw new UserError(`${CART_FILE}: ${cause}`);
}

/** A folder without the file declares nothing. A UserError names what is wrong with it. */
export function readCartFile(folder: string): CartFile {
  const file = join(folder, CART_FILE);
  if (!existsSync(file)) return {};
  const declared = Object.entries(parse(legacyHookDecode(readFileSync(file))));
  return Object.fromEntries(declared.map(([key, value]) => [key, readerOf(key)(value)]));
}

function parse(text: string): object {
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch (error) {
    fail((error as Error).message);
  }
  if (parsed && typeof parsed === "object" && !Array.isArray(parsed)) return parsed;
  return fail('it must hold keys and values in braces, like { "stopMessage": "S\\n" }');
}

function readerOf(key: string): (value: unknown) => unknown {
  if (Object.hasOwn(KEYS, key)) return KEYS[key as keyof typeof KEYS];
  const known = Object.keys(KEYS).map((name) => JSON.stringify(name));
  return fail(`there is no key ${JSON.stringify(key)}. It may hold ${known.join(", ")}.`);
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
