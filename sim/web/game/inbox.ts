import type { Arrival, Sticks } from "../../console/script/replay.ts";

/** At 115200 baud no more can reach the chip in a millisecond. */
const BYTES_PER_STEP = 11;
/** While a cart stands still, what a port goes on sending is lost, as it would be on a wire. */
const MOST_WAITING = 16_384;

/** What has come from the sticks and the serial port, until the cart's next step. */
export class Inbox {
  private sticks?: Sticks;
  private lastSticks: Sticks = [0, 0, 0, 0];
  private bytes: number[] = [];

  /** Does nothing if they are there already. */
  moveSticks(sticks: Sticks): void {
    if (String(sticks) !== String(this.lastSticks)) this.sticks = this.lastSticks = sticks;
  }

  /** A cart that powers up has missed what was sent, and finds the sticks where they are held. */
  reset(): void {
    this.sticks = this.lastSticks.some(Boolean) ? this.lastSticks : undefined;
    this.bytes = [];
  }

  /** For a cart that may believe the sticks to be anywhere. */
  repeatSticks(): void {
    this.sticks = this.lastSticks;
  }

  receive(bytes: Uint8Array): void {
    this.bytes.push(...bytes.subarray(0, MOST_WAITING - this.bytes.length));
  }

  take(): Arrival | undefined {
    if (!this.sticks && this.bytes.length === 0) return undefined;
    const { sticks } = this;
    this.sticks = undefined;
    return { sticks, bytes: this.bytes.splice(0, BYTES_PER_STEP) };
  }
}
