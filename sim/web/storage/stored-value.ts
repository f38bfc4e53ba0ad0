export type Notify = (message: string) => void;

/** How one kind of value lies in storage, as `{"version": 1, "data": ...}`. */
export interface Format<T> {
  key: string;
  /** Completes "The ... could not be read". */
  description: string;
  encode(value: T): unknown;
  /** Throws, or gives undefined, for anything that is not such a value. */
  decode(data: unknown): T | undefined;
}

const VERSION = 1;
const UNAVAILABLE =
  "This browser's storage is blocked or full. You can play, but nothing will be remembered.";

/** A value in localStorage. What cannot be read is copied aside before it is written over. */
export class StoredValue<T> {
  readonly key: string;
  private hasWarned = false;

  constructor(
    private readonly format: Format<T>,
    private readonly notify: Notify,
  ) {
    this.key = `rdc-tetris.${format.key}`;
  }

  /** Gives undefined if there is none, and null after telling the player what went wrong. */
  read(): T | undefined | null {
    let text: string | null;
    try {
      text = localStorage.getItem(this.key);
    } catch {
      this.notify(UNAVAILABLE);
      return null;
    }
    if (text === null) return undefined;
    const value = this.parse(text);
    if (value !== undefined) return value;
    this.notify(
      `The ${this.format.description} could not be read: damaged, or from a newer version. ` +
        "The data stays in the browser's storage.",
    );
    return null;
  }

  write(value: T): boolean {
    try {
      const old = localStorage.getItem(this.key);
      if (old !== null && this.parse(old) === undefined) this.keep(old);
      const data = this.format.encode(value);
      localStorage.setItem(this.key, JSON.stringify({ version: VERSION, data }));
      return true;
    } catch {
      if (!this.hasWarned) this.notify(UNAVAILABLE);
      this.hasWarned = true;
      return false;
    }
  }

  private parse(text: string): T | undefined {
    try {
      const { version, data } = JSON.parse(text);
      return version === VERSION ? this.format.decode(data) : undefined;
    } catch {
      return undefined;
    }
  }

  private keep(text: string): void {
    const place = (number: number): string => `${this.key}.unreadable.${number}`;
    let number = 1;
    while (![null, text].includes(localStorage.getItem(place(number)))) number++;
    localStorage.setItem(place(number), text);
  }
}
