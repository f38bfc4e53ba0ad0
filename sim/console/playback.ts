import { Report } from "../../assembly/console/contract.ts";
import type { CartHost } from "./host.ts";
import type { ChipClock } from "./meter/chip-clock.ts";
import type { Replay } from "./script/replay.ts";
import { ScoreCheck } from "./script/score-check.ts";

/** A place in a replay that `Playback.rewind` can go back to. */
export interface Bookmark {
  step: number;
  nextChange: number;
  nextEvent: number;
  snapshot: Uint8Array;
  /** Only for a cart that cannot repaint. */
  pixels?: Uint8ClampedArray;
}

/**
 * Plays a replay on a cart, as far at a time as its user likes. A cart that cannot repaint may
 * build its picture bit by bit, so it draws whenever it asks to. Any other is left to `draw`.
 */
export class Playback<Host extends CartHost = CartHost> {
  /** The last step that has begun. */
  step = 0;
  /** How many of the replay's changes have happened. */
  nextChange = 0;
  readonly scores: ScoreCheck;
  /** Is called after each step that reports Save. */
  onSave?: () => void;
  /** Is told the time that each step and each picture would take. It changes nothing of the game. */
  clock?: ChipClock;
  private nextEvent = 0;

  constructor(
    readonly cart: Host,
    readonly replay: Replay,
  ) {
    this.scores = new ScoreCheck(replay.scores);
    cart.start(replay.block, replay.seed, replay.held);
    if (!cart.canRepaint) cart.draw();
  }

  /** Runs up to and including the given step, or the last one, and gives all their Report bits. */
  runTo(lastStep: number): number {
    const { changes, events = [], end, held = 0 } = this.replay;
    let reports = 0;
    if (this.clock) this.cart.meter.take();
    while (this.step < Math.min(lastStep, end)) {
      const next = this.step + 1;
      if (changes[this.nextChange]?.at === next) this.nextChange++;
      while (events[this.nextEvent]?.at === next) this.cart.deliver(events[this.nextEvent++]);
      const changeAt = changes[this.nextChange]?.at ?? Infinity;
      const eventAt = events[this.nextEvent]?.at ?? Infinity;
      const inputs = this.nextChange ? changes[this.nextChange - 1].inputs : held;
      const until = Math.min(lastStep, end, changeAt - 1, eventAt - 1, this.scores.dueAt);
      reports |= this.hold(inputs, until);
      while (this.scores.dueAt === this.step) this.scores.compare(this.cart.score());
    }
    return reports;
  }

  /** Brings the screen up to the present step. */
  draw(): void {
    if (this.cart.canRepaint) this.cart.draw();
  }

  bookmark(): Bookmark {
    const { cart, step, nextChange, nextEvent } = this;
    const pixels = cart.canRepaint ? undefined : cart.screen.picture.rgba.slice();
    return { step, nextChange, nextEvent, snapshot: cart.snapshot(), pixels };
  }

  rewind({ step, nextChange, nextEvent, snapshot, pixels }: Bookmark): void {
    Object.assign(this, { step, nextChange, nextEvent });
    this.cart.restore(snapshot);
    if (pixels) this.cart.screen.picture.rgba.set(pixels);
  }

  private hold(inputs: number, lastStep: number): number {
    const { cart, clock } = this;
    const drawsOn = cart.canRepaint ? 0 : Report.Redraw;
    let reports = 0;
    while (this.step < lastStep) {
      this.step++;
      const report = cart.step(inputs);
      clock?.addStep(report & drawsOn);
      if (report & drawsOn) cart.draw();
      clock?.followDraws(report & drawsOn);
      if (report & Report.Save) {
        this.onSave?.();
        cart.meter.take();
      }
      reports |= report;
    }
    return reports;
  }
}
