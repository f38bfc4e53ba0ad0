import type { Store } from "./store.ts";

/** How one kind of value lies in storage, as `{"version": 1, "data": ...}`. */
export interface Format<T> {
  name: string;
  /** Completes "The ... could not be read". */
  description: string;
  encode(value: T): unknown;
  /** Throws, or gives undefined, for anything that is not such a value. */
  decode(data: unknown): T | undefined;
  /** For a value that can be read in part: whether `decode` took all of the data. */
  isWhole?(value: T, data: unknown): boolean;
}

/** Gives what a file of exported progress has for a value, if it can be read. */
export type InFile = <T>(value: StoredValue<T>) => T | undefined;

const VERSION = 1;

export const WHY_UNREADABLE = "damaged, or from a newer version";

/** A value in storage. What cannot be read is copied aside before it is written over. */
export class StoredValue<T> {
  /** Called when another tab, or an import, has changed the value. */
  onChange = (): void => {};
  /** Takes in a value from a file. */
  adopt: (value: T, inFile: InFile) => void = (value) => void this.write(value);

  constructor(
    readonly key: string,
    readonly format: Format<T>,
    private readonly store: Store,
  ) {}

  /** Gives undefined if there is none, or none that can be read. */
  peek(): T | undefined {
    return this.parse(this.store.get(this.key));
  }

  /** Tells the player of any damage. Gives undefined if there is none, and null if none can be read. */
  read(): T | undefined | null {
    const text = this.store.get(this.key);
    const damage = this.damageIn(text);
    if (!damage) return this.parse(text);
    this.store.notify(
      `${damage[0].toUpperCase()}${damage.slice(1)} could not be read: ${WHY_UNREADABLE}. ` +
        "The data stays in the browser's storage.",
    );
    return this.parse(text) ?? null;
  }

  /** False if the value will not outlast the page. */
  write(value: T): boolean {
    return this.store.set(this.key, this.prepare(value));
  }

  /** Stores the value for good, or leaves the old one. */
  tryWrite(value: T): boolean {
    return this.store.trySet(this.key, this.prepare(value));
  }

  parse(text: string | undefined): T | undefined {
    try {
      return this.format.decode(dataIn(text!));
    } catch {
      return undefined;
    }
  }

  /** Names what cannot be read of a text, if anything: "the save slot". */
  damageIn(text: string | undefined): string | undefined {
    if (text === undefined) return undefined;
    const { description, isWhole } = this.format;
    const value = this.parse(text);
    if (value === undefined) return `the ${description}`;
    return isWhole?.(value, dataIn(text)) === false ? `some of the ${description}` : undefined;
  }

  private prepare(value: T): string {
    if (this.damageIn(this.store.get(this.key))) this.store.copyAside(this.key, "unreadable");
    return JSON.stringify({ version: VERSION, data: this.format.encode(value) });
  }
}

/** Throws for a text that is damaged, or of another version. */
function dataIn(text: string): unknown {
  const { version, data } = JSON.parse(text);
  if (version !== VERSION) throw new RangeError(`version ${version}`);
  return data;
}
