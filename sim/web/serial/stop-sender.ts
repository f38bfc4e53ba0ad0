import type { StopMessage } from "../../../compiler/cart-info.ts";

const LINE_FEED = 10;

/** Passes on a cart's bytes, and sees that its stop message is the last thing when it stands still. */
export class StopSender {
  private isDue = true;
  private isInMidLine = false;

  constructor(
    private readonly message: StopMessage,
    private readonly isHalted: () => boolean,
    private readonly onStop: (bytes: Uint8Array) => void,
  ) {}

  /** Takes each thing that the cart has sent. */
  follow(bytes: Uint8Array): void {
    this.isInMidLine = bytes.at(-1) !== LINE_FEED;
    this.isDue = true;
    this.check();
  }

  /** It looks a moment later, when the bytes of the last steps have been passed on. */
  check(): void {
    queueMicrotask(() => {
      if (!this.isHalted()) this.isDue = true;
      else if (this.isDue) this.send();
    });
  }

  send(): void {
    const { bytes, isLine } = this.message;
    this.onStop(Uint8Array.from(isLine && this.isInMidLine ? [LINE_FEED, ...bytes] : bytes));
    this.isDue = this.isInMidLine = false;
  }
}
