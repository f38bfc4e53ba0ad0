import { BlockKind, Report } from "../../../assembly/console/contract.ts";
import { FlashWear } from "../../console/flash-wear.ts";
import { ChipClock } from "../../console/meter/chip-clock.ts";
import type { Arrival } from "../../console/script/replay.ts";
import { freshSeed, LiveGame } from "../game/live-game.ts";
import { Recording } from "../game/recording.ts";
import type { ReplayPlayer } from "../game/replay-player.ts";
import { notify } from "../ui/notices.ts";

/** Long enough for a remote control to tell its robot. */
const LETTING_GO_MS = 50;

/** A cart of which nothing is known. It runs as on the chip, and is recorded from power-up. */
export class LiveCart extends LiveGame {
  chipClock = new ChipClock(this.cart);
  private readonly wear = new FlashWear(notify);

  powerUp(block: Uint8Array | undefined, seed = freshSeed()): void {
    this.trap = undefined;
    this.inputs = 0;
    this.inbox.reset();
    this.skipTo(performance.now());
    this.record(new Recording(block ?? new Uint8Array(), seed));
    const report = this.cart.start(block ?? null, seed);
    this.cart.draw();
    this.chipClock = new ChipClock(this.cart);
    this.passOn(report);
  }

  /** Goes on from the moment that a replay has reached. */
  takeOver({ cart, replay, reached }: ReplayPlayer): void {
    this.powerUp(replay.block, replay.seed ?? 0);
    this.cart.restore(cart.snapshot());
    this.cart.screen.picture.rgba.set(cart.screen.picture.rgba);
    this.recording = Recording.of(replay, reached);
    if (cart.exports.sticks) this.inbox.repeatSticks();
  }

  /** Frames may be about to stop, so the cart is stepped a little ahead to learn of it. */
  letGo(time: number): void {
    this.inbox.moveSticks([0, 0, 0, 0]);
    this.setInputs(0, time);
    this.advanceTo(time + LETTING_GO_MS);
  }

  /** A paused cart shows the picture that it was still waiting to draw. */
  override advanceTo(time: number): void {
    // The chip does not do what the page has asked of the cart meanwhile.
    this.cart.meter.take();
    super.advanceTo(time);
    if (this.isFrozen && !this.trap && this.chipClock.wantsPicture) this.draw();
  }

  countedInputs(): number {
    return this.inputs;
  }

  protected runStep(inputs: number, arrival?: Arrival): void {
    // First, so that the replay of a trap traps too.
    this.recording.addStep(inputs, arrival);
    const report = this.cart.step(inputs);
    this.chipClock.addStep(report & Report.Redraw);
    if (this.chipClock.isDrawDue) this.draw();
    this.passOn(report);
  }

  private draw(): void {
    this.cart.draw();
    this.chipClock.addDraw();
    this.tell(Report.Redraw);
  }

  private passOn(report: number): void {
    if (report & Report.Save && this.cart.blockBytes) {
      this.wear.addSave(this.cart.save(BlockKind.Stored), performance.now());
    }
    this.tell(report);
  }
}
