export type Notify = (message: string) => void;

/** Every key of the page begins with this, whatever the cart. */
export const KEY_PREFIX = "rdc-tetris.";

const UNAVAILABLE =
  "This browser's storage is blocked or full. You can play, but nothing will be remembered " +
  "unless you export it.";

/** localStorage. What it refuses is held until the page closes, so that it can be exported. */
export class Store {
  private readonly refused = new Map<string, string>();

  constructor(readonly notify: Notify) {}

  get(key: string): string | undefined {
    return this.refused.get(key) ?? this.attempt(() => localStorage.getItem(key)) ?? undefined;
  }

  /** False if the text will not outlast the page. */
  set(key: string, text: string): boolean {
    this.refused.set(key, text);
    this.attempt(() => {
      localStorage.setItem(key, text);
      this.refused.delete(key);
    });
    return !this.refused.has(key);
  }

  /** Copies a key's text to `KEY.REASON.1`, or the next free number. False if there is no room. */
  copyAside(key: string, reason: string): boolean {
    const text = this.get(key)!;
    const place = (number: number): string => `${key}.${reason}.${number}`;
    let number = 1;
    while (![undefined, text].includes(this.get(place(number)))) number++;
    return this.set(place(number), text);
  }

  keys(): string[] {
    const stored = this.attempt(() => Object.keys(localStorage)) ?? [];
    return [...new Set([...stored, ...this.refused.keys()])].filter((key) =>
      key.startsWith(KEY_PREFIX),
    );
  }

  private attempt<T>(access: () => T): T | undefined {
    try {
      return access();
    } catch {
      this.notify(UNAVAILABLE);
    }
  }
}
