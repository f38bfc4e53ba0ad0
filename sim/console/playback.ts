import type { Cart } from "../cart.ts";
import type { Replay } from "./script/replay.ts";

/** A place in a replay that `Playback.rewind` can go back to. */
export interface Bookmark {
  step: number;
  nextChange: number;
  memory: Uint8Array;
}

/** Plays a replay on a cart, as far at a time as its user likes. Drawing is left to the user. */
export class Playback {
  /** The last step that has run. */
  step = 0;
  private nextChange = 0;

  constructor(
    readonly cart: Cart,
    readonly replay: Replay,
  ) {
    cart.start(replay.block);
  }

  /** Runs up to and including the given step, or the last one, and gives all their Report bits. */
  runTo(lastStep: number): number {
    const { changes, end } = this.replay;
    const { step } = this.cart.exports;
    let reports = 0;
    while (this.step < Math.min(lastStep, end)) {
      if (changes[this.nextChange]?.at === this.step + 1) this.nextChange++;
      const inputs = this.nextChange ? changes[this.nextChange - 1].inputs : 0;
      const until = Math.min(lastStep, end, (changes[this.nextChange]?.at ?? Infinity) - 1);
      for (let left = until - this.step; left > 0; left--) reports |= step(inputs);
      this.step = until;
    }
    return reports;
  }

  bookmark(): Bookmark {
    return { step: this.step, nextChange: this.nextChange, memory: this.cart.snapshot() };
  }

  rewind({ step, nextChange, memory }: Bookmark): void {
    this.step = step;
    this.nextChange = nextChange;
    this.cart.restore(memory);
  }
}
