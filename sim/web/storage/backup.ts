// All that the page has stored, for every cart, as one file.
import { UserError } from "../../../compiler/user-error.ts";
import { prefixOf, type CartStorage } from "./cart-storage.ts";
import { KEY_PREFIX, type Store } from "./store.ts";
import { type InFile, WHY_UNREADABLE } from "./stored-value.ts";

const KIND = "rdc-tetris progress";
const VERSION = 1;
/** No browser stores more for one address. */
export const MAX_BACKUP_BYTES = 10 * 1024 * 1024;

/** Under `PREFIX.import.waiting.1`, a cart's part of a file waits for that cart's page. */
const [IMPORT, WAITING] = ["import", "waiting"];
const MOST_NAMED = 6;

/** By key. */
type Texts = Map<string, string>;

/** Damaged values go in as they are, since a later version may read them. `damage` names them. */
export function writeBackup(cartStorage: CartStorage): { text: string; damage?: string } {
  const { store } = cartStorage;
  const texts: Texts = new Map(store.keys().map((key) => [key, store.get(key)!]));
  return { text: fileOf(texts), damage: describe(damageIn(cartStorage, texts)) };
}

/** Takes in all of the file that can be read, and gives a message that names the rest. */
export function importBackup(cartStorage: CartStorage, text: string): string {
  const { store } = cartStorage;
  const { texts, strangers } = readBackup(text);
  const damage = describe([...damageIn(cartStorage, texts), ...strangers]);
  const readable = [...texts].filter(
    ([key, text]) =>
      !cartStorage.values.has(key) || cartStorage.values.get(key)!.parse(text) !== undefined,
  );
  if (damage && !readable.length) throw new UserError(`nothing was imported. ${damage}`);

  for (const prefix of new Set(readable.map(([key]) => prefixOf(key)))) {
    const part: Texts = new Map(readable.filter(([key]) => prefixOf(key) === prefix));
    if (prefix === cartStorage.prefix) adoptOwn(cartStorage, part);
    else keepForOtherCart(store, prefix, part);
  }
  const done = store.hasRefused
    ? "Progress is imported only until this page closes, as storage is blocked or full. Keep the file."
    : "Progress imported.";
  return damage ? `${done} ${damage}` : done;
}

/** Takes in what was imported for this cart on another cart's page. */
export function importWaiting(cartStorage: CartStorage): void {
  const { store, prefix } = cartStorage;
  for (const key of store.keys().filter((key) => key.startsWith(`${prefix}${IMPORT}.`))) {
    const file = store.get(key)!;
    // First, as the file may itself hold a waiting import with this key.
    store.remove(key);
    try {
      store.notify(importBackup(cartStorage, file));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      store.notify(`An earlier import: ${error.message}`);
    }
    if (store.hasRefused) store.set(store.keyBeside(prefix + IMPORT, WAITING, file), file);
  }
}

function adoptOwn({ store, values }: CartStorage, texts: Texts): void {
  const inFile: InFile = (value) => value.parse(texts.get(value.key));
  // The game in play is added to the storage first. It gives way last, so it is the first to take back.
  for (const value of [...values.values()].reverse()) {
    if (!texts.has(value.key)) continue;
    value.adopt(inFile(value), inFile);
    value.onChange();
  }
  for (const [key, text] of texts) if (!values.has(key)) replace(store, key, text);
}

/** Only a cart's own page can check its values, and merge them. */
function keepForOtherCart(store: Store, prefix: string, texts: Texts): void {
  if ([...texts].some(([key, text]) => differs(store, key, text))) {
    const file = fileOf(texts);
    store.set(store.keyBeside(prefix + IMPORT, WAITING, file), file);
  } else {
    for (const [key, text] of texts) store.set(key, text);
  }
}

function replace(store: Store, key: string, text: string): void {
  if (differs(store, key, text)) store.copyAside(key, "replaced");
  store.set(key, text);
}

function differs(store: Store, key: string, text: string): boolean {
  return ![undefined, text].includes(store.get(key));
}

function damageIn({ values }: CartStorage, texts: Texts): string[] {
  return [...values].flatMap(([key, value]) => value.damageIn(texts.get(key)) ?? []);
}

function describe(damage: string[]): string | undefined {
  if (!damage.length) return undefined;
  const more = damage.length > MOST_NAMED ? [`${damage.length - MOST_NAMED} more`] : [];
  const list = new Intl.ListFormat("en-GB").format([...damage.slice(0, MOST_NAMED), ...more]);
  return `This could not be read, as it is ${WHY_UNREADABLE}: ${list}.`;
}

function fileOf(texts: Texts): string {
  const values = Object.fromEntries(texts);
  return `${JSON.stringify({ kind: KIND, version: VERSION, values }, null, 2)}\n`;
}

/** `strangers` names the entries that no page could have stored. */
function readBackup(text: string): { texts: Texts; strangers: string[] } {
  const { kind, version, values } = parseJson(text) ?? {};
  if (kind === KIND && version !== VERSION) throw new UserError("it is from a newer version");
  if (kind !== KIND || !values || typeof values !== "object") {
    throw new UserError("this is not a whole file of exported progress");
  }
  const entries = Object.entries(values);
  const texts: Texts = new Map(
    entries.filter(([key, value]) => key.startsWith(KEY_PREFIX) && typeof value === "string"),
  );
  const strangers = entries.filter(([key]) => !texts.has(key));
  return { texts, strangers: strangers.map(([key]) => `"${key.slice(0, 40)}"`) };
}

function parseJson(text: string): { kind?: string; version?: number; values?: object } | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
