import { BlockKind, Report } from "../../../assembly/console/contract.ts";
import type { CartHost } from "../game/host.ts";
import { Recording } from "./recording.ts";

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

  protected inputs = 0;
  /** The page's time at the last step. Steps for input may put it slightly ahead of the present. */
  private clock = 0;
  private readonly listeners: ((report: number) => void)[] = [];

  constructor(readonly cart: Host) {}

  /** The listener gets every report that is not empty. */
  listen(listener: (report: number) => void): void {
    this.listeners.push(listener);
  }

  advanceTo(time: number): void {
    this.clock = Math.max(this.clock, Math.floor(time) - LONGEST_CATCH_UP_MS);
    while (this.clock + 1 <= time) {
      if (this.isResting()) this.clock = Math.floor(time);
      else this.step(this.inputs);
    }
  }

  setInputs(inputs: number, time: number): void {
    this.advanceTo(time);
    if (inputs === this.inputs) return;
    this.inputs = inputs;
    this.wake();
    if (!this.isResting()) this.step(inputs);
  }

  /** The inputs of the last step, as a replay needs them. */
  abstract countedInputs(): number;

  /** While this holds, time passes with no steps. */
  protected abstract isResting(): boolean;

  protected wake(): void {}

  protected step(inputs: number): void {
    this.clock++;
    const report = this.cart.exports.step(inputs);
    // The step that restarts is left out, so that the old game's replay ends on its result.
    if (!(report & Report.NewGame)) this.recording.addStep(this.countedInputs());
    if (report) this.handle(report);
  }

  protected handle(report: number): void {
    if (report & Report.NewGame) this.record(new Recording(this.cart.save(BlockKind.Snapshot)));
    for (const listener of this.listeners) listener(report);
  }

  protected record(recording: Recording): void {
    if (this.recording?.changes.length) this.previous = this.recording;
    this.recording = recording;
  }
}
