// All that the page has stored, for every cart, as one file.
import { UserError } from "../../../compiler/user-error.ts";
import type { Shelf } from "./shelf.ts";
import { KEY_PREFIX } from "./store.ts";

const KIND = "rdc-tetris progress";
const VERSION = 1;
/** No browser stores more for one address. */
export const MAX_BACKUP_BYTES = 10 * 1024 * 1024;

export function writeBackup({ store }: Shelf): string {
  const values = Object.fromEntries(store.keys().map((key) => [key, store.get(key)]));
  return `${JSON.stringify({ kind: KIND, version: VERSION, values }, null, 2)}\n`;
}

/** Takes in all of the file, or nothing. */
export function importBackup(shelf: Shelf, text: string): void {
  const { store, values } = shelf;
  const texts = readBackup(text);
  for (const [key, value] of values) {
    if (texts.has(key) && value.parse(texts.get(key)) === undefined) {
      const what = value.format.description;
      throw new UserError(`its ${what} cannot be read: damaged, or from a newer version`);
    }
  }
  for (const [key, text] of texts) {
    const value = values.get(key);
    if (value) {
      value.adopt(value.parse(text));
      value.onChange();
    } else if ([undefined, text].includes(store.get(key)) || store.copyAside(key, "replaced")) {
      // Another cart's, which only that cart could merge.
      store.set(key, text);
    }
  }
}

function readBackup(text: string): Map<string, string> {
  const { kind, version, values } = parseJson(text) ?? {};
  if (kind === KIND && version !== VERSION) throw new UserError("it is from a newer version");
  const entries = Object.entries(values ?? {});
  const valid = entries.every(([key, value]) => key.startsWith(KEY_PREFIX) && isText(value));
  if (kind !== KIND || !values || !valid) {
    throw new UserError("this is not a whole file of exported progress");
  }
  return new Map(entries);
}

function isText(value: unknown): boolean {
  return typeof value === "string";
}

function parseJson(text: string): { kind?: string; version?: number; values?: object } | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
