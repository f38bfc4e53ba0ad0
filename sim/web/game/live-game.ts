import { Report } from "../../../assembly/console/contract.ts";
import type { CartHost } from "../../console/host.ts";
import type { Arrival } from "../../console/script/replay.ts";
import type { CartTrap } from "../../console/trap.ts";
import { CartLog } from "./cart-log.ts";
import { Inbox } from "./inbox.ts";
import type { Recording } from "./recording.ts";

/** A longer gap between frames is a frozen or sleeping machine, and nobody was playing. */
export const LONGEST_CATCH_UP_MS = 1000;

export function freshSeed(): number {
  return crypto.getRandomValues(new Int32Array(1))[0];
}

/**
 * Steps a cart once for each millisecond of the page's clock, and records the game. Every change
 * of input gets a step of its own at its own time, so frames have no say in what happens.
 */
export abstract class LiveGame<Host extends CartHost = CartHost> {
  recording!: Recording;
  /** The last game that was played before this one. */
  previous?: Recording;
  /** Why the cart has stopped for good. */
  trap?: CartTrap;
  /** The page's own pause: the cart's clock stands still. A new game ends it. */
  isFrozen = false;
  readonly inbox = new Inbox();
  readonly log = new CartLog();
  /** Gets what the cart has transmitted, soon after. */
  onTransmit?: (bytes: Uint8Array) => void;

  protected inputs = 0;
  /** The page's time at the last step. Steps for input may put it slightly ahead of the present. */
  private clock = 0;
  private hasRedrawn = false;
  private readonly listeners: ((report: number) => void)[] = [];
  private readonly sent: number[] = [];

  constructor(readonly cart: Host) {
    cart.onLog = (text) => this.log.add(this.recording?.end ?? 0, text);
    cart.onTransmit = (byte) => {
      if (this.sent.push(byte) === 1) queueMicrotask(() => this.flush());
    };
  }

  /** The listener gets every report that is not empty. */
  listen(listener: (report: number) => void): void {
    this.listeners.push(listener);
  }

  advanceTo(time: number): void {
    this.clock = Math.max(this.clock, Math.floor(time) - LONGEST_CATCH_UP_MS);
    while (this.clock + 1 <= time) {
      if (this.trap || this.isFrozen || this.isResting()) this.skipTo(time);
      else this.step(this.inputs);
    }
  }

  /** Lets time pass with no steps. */
  skipTo(time: number): void {
    this.clock = Math.max(this.clock, Math.floor(time));
  }

  setInputs(inputs: number, time: number): void {
    this.advanceTo(time);
    if (inputs === this.inputs) return;
    this.inputs = inputs;
    this.wake();
    if (!this.isFrozen && !this.isResting()) this.step(inputs);
  }

  /** Runs until the cart asks for a picture, with the inputs that are held, and then stays frozen. */
  stepToRedraw(mostSteps: number): void {
    const { clock } = this;
    this.hasRedrawn = false;
    for (let left = mostSteps; left > 0 && !this.hasRedrawn; left--) this.step(this.inputs);
    this.isFrozen = true;
    this.clock = clock;
  }

  /** The inputs that the cart takes to be down. */
  abstract countedInputs(): number;

  /** Steps the cart, which has been given the arrival, and records both. */
  protected abstract runStep(inputs: number, arrival?: Arrival): void;

  /** While this holds, time passes with no steps. */
  protected isResting(): boolean {
    return false;
  }

  protected wake(): void {}

  protected step(inputs: number): void {
    if (this.trap) return;
    this.clock++;
    const arrival = this.inbox.take();
    if (arrival) this.cart.deliver(arrival);
    this.runStep(inputs, arrival);
  }

  protected tell(report: number): void {
    if (report & Report.Redraw) this.hasRedrawn = true;
    if (report) for (const listener of this.listeners) listener(report);
  }

  protected record(recording: Recording): void {
    if (this.recording && !this.recording.isBlank) this.previous = this.recording;
    this.recording = recording;
    this.isFrozen = false;
  }

  private flush(): void {
    const bytes = Uint8Array.from(this.sent.splice(0));
    this.onTransmit?.(bytes);
  }
}
