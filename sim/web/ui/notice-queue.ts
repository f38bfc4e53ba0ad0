const SHORTEST_MS = 1500;
const READING_MS_PER_CHARACTER = 70;
/** A fault that comes in every frame must not keep the notices busy for hours. */
const MOST_WAITING = 20;

/** Puts a message on the page and gives the way to remove it. Gives nothing if there is no room. */
export type TryToShow = (message: string) => (() => void) | undefined;

/** Each notice stays for as long as it takes to read. One that finds no room waits for its turn. */
export class NoticeQueue {
  private readonly waiting = new Set<string>();
  /** What takes each away early. */
  private readonly shown = new Map<string, () => void>();

  constructor(private readonly tryToShow: TryToShow) {}

  add(message: string): void {
    // A message that comes again goes to the end, so that the last one is the newest.
    this.shown.get(message)?.();
    this.waiting.delete(message);
    if (this.waiting.size < MOST_WAITING) this.waiting.add(message);
    this.showWaiting();
  }

  private showWaiting(): void {
    for (const message of this.waiting) {
      const remove = this.tryToShow(message);
      if (!remove) return;
      this.waiting.delete(message);
      const hide = (): void => {
        clearTimeout(timer);
        remove();
        this.shown.delete(message);
      };
      const readingMs = SHORTEST_MS + message.length * READING_MS_PER_CHARACTER;
      const timer = setTimeout(() => {
        hide();
        this.showWaiting();
      }, readingMs);
      this.shown.set(message, hide);
    }
  }
}
