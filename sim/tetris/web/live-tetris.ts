import { BlockKind, BUTTON_COUNT, Input, type Mode } from "../../../assembly/contract.ts";
import { Report, SETTING_COUNT, State } from "../../../assembly/contract.ts";
import type { Cart } from "../../cart.ts";
import type { GamePhase } from "../../web/game/game.ts";
import { LiveGame } from "../../web/game/live-game.ts";

// A stopped game that nobody touches is not stepped for ever, or its replay would be mostly pause.
const REST_AFTER_MS = 500;
/** Longer than any of the menu's own time-outs. */
const MENU_REST_AFTER_MS = 30_000;

/** Longer than the cart takes to believe that a button is up. */
const SETTLE_MS = 20;

/** A live game whose cart can pause, and tell what state it is in. */
export class LiveTetris extends LiveGame<Cart> {
  /** Until it is launched, a new game stands still, and a restored one stays paused. */
  launched = false;

  private idleMs = REST_AFTER_MS;

  get phase(): GamePhase {
    const { state, isMenuOpen } = this.cart.exports;
    if (!this.launched) return "launch";
    if (isMenuOpen()) return "menu";
    if (state() === State.Paused) return "paused";
    return state() === State.GameOver ? "over" : "playing";
  }

  get isPaused(): boolean {
    return this.cart.exports.state() === State.Paused;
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
    this.handle(Report.Redraw);
    // Records change no game, but under other settings the recording would play out differently.
    if (this.controls() !== controlsBefore || !this.recording.changes.length) {
      this.powerUp(this.cart.save(BlockKind.Snapshot), 0);
    }
  }

  newGame(mode: Mode): void {
    this.launched = true;
    this.handle(this.cart.exports.newGame(mode));
  }

  /** Presses and releases an input, even one that the player is holding. */
  tap(input: Input): void {
    this.launched = true;
    this.wake();
    if (this.inputs & input) this.step(this.inputs & ~input);
    this.step(this.inputs | input);
    this.step(this.inputs);
  }

  resume(): void {
    this.launched = true;
    if (this.isPaused) this.tap(Input.Pause);
  }

  /** Pauses with every input released. */
  suspend(): void {
    const wasLaunched = this.launched;
    // The pause comes first, so that letting go of Button5 drops nothing.
    if (this.phase === "playing") this.tap(Input.Pause);
    this.inputs = 0;
    // Letting go of Button4 would resume.
    for (let left = SETTLE_MS; left > 0 && !this.isResting(); left--) {
      this.step(0);
      if (this.phase === "playing") this.tap(Input.Pause);
    }
    this.launched = wasLaunched || this.phase === "menu";
  }

  countedInputs(): number {
    return this.cart.exports.countedInputs();
  }

  protected isResting(): boolean {
    if (!this.launched && !this.isPaused) return true;
    if (this.idleMs < REST_AFTER_MS) return false;
    if (this.phase === "menu") return this.idleMs >= MENU_REST_AFTER_MS;
    return this.phase !== "playing" || Boolean(this.cart.exports.isWaiting());
  }

  protected override wake(): void {
    this.idleMs = 0;
  }

  protected override step(inputs: number): void {
    this.idleMs = inputs ? 0 : this.idleMs + 1;
    super.step(inputs);
    this.launched ||= !this.isPaused || Boolean(this.cart.exports.isMenuOpen());
  }

  private controls(): string {
    const { setting, buttonFor } = this.cart.exports;
    const settings = Array.from({ length: SETTING_COUNT }, (_, which) => setting(which));
    return [settings, Array.from({ length: BUTTON_COUNT }, (_, job) => buttonFor(job))].join();
  }
}
