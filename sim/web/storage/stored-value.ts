import type { Store } from "./store.ts";

/** How one kind of value lies in storage, as `{"version": 1, "data": ...}`. */
export interface Format<T> {
  name: string;
  /** Completes "The ... could not be read". */
  description: string;
  encode(value: T): unknown;
  /** Throws, or gives undefined, for anything that is not such a value. */
  decode(data: unknown): T | undefined;
}

const VERSION = 1;

/** A value in storage. What cannot be read is copied aside before it is written over. */
export class StoredValue<T> {
  /** Called when another tab, or an import, has changed the value. */
  onChange = (): void => {};
  /** Takes in a value from a file. */
  adopt = (value: T): void => void this.write(value);

  constructor(
    readonly key: string,
    readonly format: Format<T>,
    private readonly store: Store,
  ) {}

  /** Gives undefined if there is none, or none that can be read. */
  peek(): T | undefined {
    return this.parse(this.store.get(this.key));
  }

  /** Gives undefined if there is none, and null after telling the player what went wrong. */
  read(): T | undefined | null {
    if (!this.isUnreadable()) return this.peek();
    this.store.notify(
      `The ${this.format.description} could not be read: damaged, or from a newer version. ` +
        "The data stays in the browser's storage.",
    );
    return null;
  }

  write(value: T): boolean {
    const { key, store } = this;
    const text = JSON.stringify({ version: VERSION, data: this.format.encode(value) });
    if (!this.isUnreadable() || store.copyAside(key, "unreadable")) return store.set(key, text);
    return false;
  }

  parse(text: string | undefined): T | undefined {
    try {
      const { version, data } = JSON.parse(text!);
      return version === VERSION ? this.format.decode(data) : undefined;
    } catch {
      return undefined;
    }
  }

  private isUnreadable(): boolean {
    return this.store.get(this.key) !== undefined && this.peek() === undefined;
  }
}
