import { BlockKind, Input, type Mode, Report, State } from "../../../assembly/contract.ts";
import { BUTTON_COUNT, SETTING_COUNT } from "../../../assembly/contract.ts";
import type { Cart } from "../../cart.ts";
import { Recording } from "./recording.ts";

/** A longer gap between frames is a frozen or sleeping machine, and nobody was playing. */
export const LONGEST_CATCH_UP_MS = 1000;

// A stopped game that nobody touches is not stepped for ever, or its replay would be mostly pause.
const REST_AFTER_MS = 500;
/** Longer than any of the menu's own time-outs. */
const MENU_REST_AFTER_MS = 30_000;

/** Longer than the cart takes to believe that a button is up. */
const SETTLE_MS = 20;

/**
 * Steps a cart once for each millisecond of the page's clock, and records the game. Every change
 * of input gets a step of its own at its own time, so frames have no say in what happens.
 */
export class LiveGame {
  recording!: Recording;
  /** The last game that was played before this one. */
  previous?: Recording;
  /** Until it is launched, the game stands as it was at power-up. */
  launched = false;

  /** The page's time at the last step. Steps for input may put it slightly ahead of the present. */
  private clock = 0;
  private inputs = 0;
  private idleMs = 0;

  constructor(
    readonly cart: Cart,
    private readonly onReport: (report: number) => void,
  ) {}

  get isRunning(): boolean {
    const state = this.cart.exports.state();
    return this.launched && state !== State.Paused && state !== State.GameOver;
  }

  /** Starts from a block, but with the settings and records of `preferences` if that is given. */
  powerUp(block: Uint8Array | null, seed: number, preferences?: Uint8Array): void {
    const report = this.cart.start(block, seed, this.inputs);
    if (preferences) this.cart.loadPreferences(preferences);
    this.handle(report);
  }

  /** Takes over the settings and records of a block, in mid-game. */
  adoptPreferences(block: Uint8Array): void {
    const controlsBefore = this.controls();
    this.cart.loadPreferences(block);
    this.onReport(Report.Redraw);
    // Records change no game, but under other settings the recording would play out differently.
    if (this.controls() !== controlsBefore || !this.recording.changes.length) {
      this.powerUp(this.cart.save(BlockKind.Snapshot), 0);
    }
  }

  newGame(mode: Mode): void {
    this.launched = true;
    this.handle(this.cart.exports.newGame(mode));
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
    this.idleMs = 0;
    if (this.launched) this.step(inputs);
  }

  /** Presses and releases an input, even one that the player is holding. */
  tap(input: Input): void {
    this.launched = true;
    this.idleMs = 0;
    if (this.inputs & input) this.step(this.inputs & ~input);
    this.step(this.inputs | input);
    this.step(this.inputs);
  }

  resume(): void {
    this.launched = true;
    if (this.cart.exports.state() === State.Paused) this.tap(Input.Pause);
  }

  /** Pauses with every input released. */
  suspend(): void {
    // The pause comes first, so that letting go of Button5 drops nothing.
    if (this.isRunning) this.tap(Input.Pause);
    this.inputs = 0;
    // Letting go of Button4 would resume.
    for (let left = SETTLE_MS; left > 0 && !this.isResting(); left--) {
      this.step(0);
      if (this.isRunning) this.tap(Input.Pause);
    }
  }

  private controls(): string {
    const { setting, buttonFor } = this.cart.exports;
    const settings = Array.from({ length: SETTING_COUNT }, (_, which) => setting(which));
    return [settings, Array.from({ length: BUTTON_COUNT }, (_, job) => buttonFor(job))].join();
  }

  private isResting(): boolean {
    if (!this.launched) return true;
    if (this.idleMs < REST_AFTER_MS) return false;
    const { isMenuOpen, isWaiting } = this.cart.exports;
    if (isMenuOpen()) return this.idleMs >= MENU_REST_AFTER_MS;
    return !this.isRunning || Boolean(isWaiting());
  }

  private step(inputs: number): void {
    this.clock++;
    this.idleMs = inputs ? 0 : this.idleMs + 1;
    const report = this.cart.exports.step(inputs);
    // The step that restarts is left out, so that the old game's replay ends on its result.
    if (!(report & Report.NewGame)) this.recording.addStep(this.cart.exports.countedInputs());
    if (report) this.handle(report);
  }

  private handle(report: number): void {
    if (report & Report.NewGame) {
      if (this.recording?.changes.length) this.previous = this.recording;
      this.recording = new Recording(this.cart.save(BlockKind.Snapshot));
    }
    this.onReport(report);
  }
}
