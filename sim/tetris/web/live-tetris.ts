import { BlockKind, Input, type Mode, Notice, Report, State } from "../contract.ts";
import type { Cart } from "../tetris-host.ts";
import type { Arrival } from "../../console/script/replay.ts";
import type { GamePhase } from "../../web/game/game.ts";
import { freshSeed, LiveGame } from "../../web/game/live-game.ts";
import { Recording } from "../../web/game/recording.ts";
import { areSame, preferencesOf, setPreferences } from "./preferences.ts";

/** A point in a game, with the replay that led to it. */
export interface Moment {
  snapshot: Uint8Array;
  recording: Recording;
  step: number;
}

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

  /** Each hears of a game with progress that another replaces, before the new one is saved. */
  readonly onReplace: ((last: Moment) => void)[] = [];
  /** Each hears of that same moment when it is taken back, before any report. */
  readonly onTakeBack: ((moment: Moment) => void)[] = [];

  msSinceReplacing = Infinity;
  /** Another board is listening, so even a stopped game has to be stepped. */
  isLinked = false;

  private idleMs = REST_AFTER_MS;
  private lastInputs = 0;

  get phase(): GamePhase {
    const { state, isMenuOpen } = this.cart.exports;
    if (!this.launched) return "launch";
    if (isMenuOpen()) return "menu";
    if (state() === State.Paused) return "paused";
    return state() === State.GameOver ? "over" : "playing";
  }

  get hasProgress(): boolean {
    return Boolean(this.cart.exports.hasProgress());
  }

  get isPaused(): boolean {
    return this.cart.exports.state() === State.Paused;
  }

  get awaitsRival(): boolean {
    return Boolean(this.cart.exports.awaitsRival());
  }

  powerUp(block: Uint8Array | null, seed: number): number {
    const report = this.cart.start(block, seed, this.inputs);
    this.handle(report);
    return report;
  }

  newGame(mode: Mode): void {
    this.replace(() => this.cart.exports.newGame(mode));
  }

  /** Takes a block's game, under today's settings and records. `prepare` may adjust it. */
  load(block: Uint8Array, prepare?: () => void): void {
    this.replace(() => {
      const today = this.cart.save(BlockKind.Stored);
      const report = this.cart.start(block, freshSeed(), this.inputs);
      this.cart.loadPreferences(today);
      prepare?.();
      return report | Report.Save;
    });
  }

  moment(): Moment {
    return { snapshot: this.cart.snapshot(), recording: this.recording, step: this.recording.end };
  }

  /** Goes to another point of the game, under today's settings and records. */
  goTo({ snapshot, recording, step }: Moment): void {
    const [today, preferences] = [this.cart.save(BlockKind.Stored), preferencesOf(this.cart)];
    this.cart.restore(snapshot);
    const then = preferencesOf(this.cart);
    this.cart.loadPreferences(today);
    this.recording = recording.upTo(step);
    if (!areSame(then, preferences)) this.recordAfresh();
    this.wake();
    this.tell(Report.Redraw);
  }

  /** Brings back a game that was replaced, paused. It keeps its settings, and so its whole replay. */
  takeBack(moment: Moment): void {
    const { cart } = this;
    if (this.hasProgress) this.giveUp(this.moment());
    const today = cart.save(BlockKind.Stored);
    cart.restore(moment.snapshot);
    const itsOwn = preferencesOf(cart);
    cart.loadPreferences(today);
    if (!areSame(itsOwn, preferencesOf(cart))) setPreferences(cart, itsOwn);
    this.record(moment.recording.upTo(moment.step));
    for (const listener of this.onTakeBack) listener(moment);
    this.wake();
    this.launched = true;
    while (this.phase === "menu") this.tap(Input.Pause);
    this.suspend();
    this.tell(Report.NewGame | Report.Save | Report.Redraw);
  }

  /** Under other settings, the inputs recorded so far would play another game. */
  recordAfresh(): void {
    const block = this.cart.save(BlockKind.Snapshot);
    this.cart.start(block, 0, this.inputs);
    this.beginRecording();
    this.tell(Report.Redraw);
  }

  /** Presses and releases an input, even one that the player is holding. */
  tap(input: Input): void {
    this.isFrozen = false;
    this.launched = true;
    this.wake();
    if (this.inputs & input) this.step(this.inputs & ~input);
    this.step(this.inputs | input);
    this.step(this.inputs);
  }

  resume(): void {
    this.launched = true;
    if (this.isPaused && !this.awaitsRival) this.tap(Input.Pause);
  }

  /** The game's own pause would make every step alike, so the page's takes its place. */
  override stepToRedraw(mostSteps: number): void {
    const wasPaused = this.isPaused;
    this.resume();
    super.stepToRedraw(wasPaused ? 0 : mostSteps);
    this.isFrozen = this.phase === "playing";
  }

  /** Pauses with every input released. */
  suspend(): void {
    if (this.isFrozen) return void (this.inputs = 0);
    const wasLaunched = this.launched;
    // The pause comes first, so that letting go of Button5 drops nothing.
    if (this.phase === "playing" || this.rivalMayResume()) this.tap(Input.Pause);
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

  protected override isResting(): boolean {
    if (!this.launched && !this.isPaused) return true;
    if (this.idleMs < REST_AFTER_MS || this.isLinked) return false;
    if (this.phase === "menu") return this.idleMs >= MENU_REST_AFTER_MS;
    return this.phase !== "playing" || Boolean(this.cart.exports.isWaiting());
  }

  protected override wake(): void {
    this.idleMs = 0;
  }

  protected runStep(inputs: number, arrival?: Arrival): void {
    const mayRestart = inputs !== this.lastInputs || this.phase !== "playing";
    const before = mayRestart && this.hasProgress ? this.moment() : undefined;
    this.lastInputs = inputs;
    this.idleMs = inputs ? 0 : this.idleMs + 1;
    this.msSinceReplacing++;

    const report = this.cart.step(inputs);
    // The step that restarts is left out, so that the old game's replay ends on its result.
    if (!(report & Report.NewGame)) this.recording.addStep(this.countedInputs(), arrival);
    else if (before) this.giveUp(before);
    this.launched ||= !this.isPaused || Boolean(this.cart.exports.isMenuOpen());
    this.handle(report);
  }

  /** A match would go on with nobody here. Seeking goes on, as the port's chooser takes the focus. */
  private rivalMayResume(): boolean {
    return this.awaitsRival && this.cart.exports.notice() !== Notice.Seeking;
  }

  private handle(report: number): void {
    if (report & Report.NewGame) this.beginRecording();
    this.tell(report);
  }

  private beginRecording(): void {
    this.record(new Recording(this.cart.save(BlockKind.Snapshot)));
  }

  private giveUp(last: Moment): void {
    this.msSinceReplacing = 0;
    for (const listener of this.onReplace) listener(last);
  }

  private replace(begin: () => number): void {
    if (this.hasProgress) this.giveUp(this.moment());
    this.launched = true;
    this.wake();
    this.handle(begin());
  }
}
