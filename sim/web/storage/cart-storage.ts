import { KEY_PREFIX, type Store } from "./store.ts";
import { type Format, StoredValue } from "./stored-value.ts";

/** The `prefix` of the cart storage that a key belongs to. */
export function prefixOf(key: string): string {
  const [cart] = /^cart\.[\da-f]+\./.exec(key.slice(KEY_PREFIX.length)) ?? [""];
  return KEY_PREFIX + cart;
}

/** One cart's values in storage, each of which follows what other tabs write. */
export class CartStorage {
  /** By key. */
  readonly values = new Map<string, StoredValue<unknown>>();
  readonly prefix: string;

  /** The cart with id 0 keeps the keys that it had when it was the only one. */
  constructor(
    readonly store: Store,
    cartId: number,
  ) {
    this.prefix = cartId ? `${KEY_PREFIX}cart.${(cartId >>> 0).toString(16)}.` : KEY_PREFIX;
  }

  add<T>(format: Format<T>): StoredValue<T> {
    const value = new StoredValue(this.prefix + format.name, format, this.store);
    this.values.set(value.key, value as StoredValue<unknown>);
    return value;
  }

  followChangeOf(key: string | null): void {
    this.values.get(key ?? "")?.onChange();
  }
}
