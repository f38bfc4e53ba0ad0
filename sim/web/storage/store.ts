export type Notify = (message: string) => void;

/** Every key of the page begins with this, whatever the cart. */
export const KEY_PREFIX = "rdc-tetris.";

const UNAVAILABLE =
  "This browser's storage is blocked or full. You can play, but nothing will be remembered " +
  "unless you export it.";

/** localStorage. What it refuses is held until the page closes, so that it can be exported. */
export class Store {
  private readonly refused = new Map<string, string>();
  /** For a key, the keys that hold a copy of what it has in localStorage. */
  private readonly copies = new Map<string, Set<string>>();

  constructor(readonly notify: Notify) {}

  /** Whether anything will be lost when the page closes. */
  get hasRefused(): boolean {
    return this.refused.size > 0;
  }

  get(key: string): string | undefined {
    return this.refused.get(key) ?? this.attempt(() => localStorage.getItem(key)) ?? undefined;
  }

  /** False if the text will not outlast the page. */
  set(key: string, text: string): boolean {
    this.refused.set(key, text);
    return this.flush(key);
  }

  /** Stores the text for good, or leaves the key as it was. */
  trySet(key: string, text: string): boolean {
    const held = this.refused.get(key);
    if (this.set(key, text)) return true;
    if (held === undefined) this.refused.delete(key);
    else this.refused.set(key, held);
    return false;
  }

  remove(key: string): void {
    this.refused.delete(key);
    this.attempt(() => localStorage.removeItem(key));
  }

  /** `KEY.REASON.1`, or the next number that is free or has this text already. */
  keyBeside(key: string, reason: string, text?: string): string {
    const place = (number: number): string => `${key}.${reason}.${number}`;
    let number = 1;
    while (![undefined, text].includes(this.get(place(number)))) number++;
    return place(number);
  }

  /** Keeps a key's text beside it, since it is about to be written over. Gives the copy's key. */
  copyAside(key: string, reason: string): string {
    const text = this.get(key)!;
    const copy = this.keyBeside(key, reason, text);
    this.set(copy, text);
    this.storeFirst(copy, key);
    return copy;
  }

  /** The next write to `key` is held for as long as `copy` is, so that a full storage loses nothing. */
  storeFirst(copy: string, key: string): void {
    this.copies.set(key, (this.copies.get(key) ?? new Set<string>()).add(copy));
  }

  keys(): string[] {
    const stored = this.attempt(() => Object.keys(localStorage)) ?? [];
    return [...new Set([...stored, ...this.refused.keys()])].filter((key) =>
      key.startsWith(KEY_PREFIX),
    );
  }

  private flush(key: string): boolean {
    const text = this.refused.get(key);
    if (text === undefined) return true;
    if (![...(this.copies.get(key) ?? [])].every((copy) => this.flush(copy))) return false;
    this.attempt(() => {
      localStorage.setItem(key, text);
      this.refused.delete(key);
      this.copies.delete(key);
    });
    return !this.refused.has(key);
  }

  private attempt<T>(access: () => T): T | undefined {
    try {
      return access();
    } catch {
      this.notify(UNAVAILABLE);
    }
  }
}
