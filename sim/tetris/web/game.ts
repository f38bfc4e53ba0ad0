import { BUTTON_MASK, Input } from "../contract.ts";
import type { Cart } from "../tetris-host.ts";
import type { Game, GamePhase, Scroller } from "../../web/game/game.ts";
import type { Options } from "../../web/storage/options.ts";
import { TetrisControls } from "./controls.ts";
import { History } from "./history.ts";
import type { LiveTetris } from "./live-tetris.ts";
import { MenuPointer } from "./menu-pointer.ts";
import type { Progress } from "./progress.ts";
import { describeGame } from "./words.ts";

const PROCEED_LABELS: Record<GamePhase, string> = {
  launch: "Start",
  playing: "Pause",
  paused: "Resume",
  menu: "Back",
  over: "Play again",
};

/** Tetris as the page's shell sees it. */
export class TetrisGame implements Game<Cart> {
  readonly hidesPanel = true;
  readonly controls: TetrisControls;
  readonly history: History;
  private readonly menuPointer: MenuPointer;

  constructor(
    readonly live: LiveTetris,
    readonly progress: Progress,
    private readonly options: Options,
  ) {
    this.controls = new TetrisControls(live, options);
    this.history = new History(live);
    this.menuPointer = new MenuPointer(live);
  }

  get phase(): GamePhase {
    return this.live.isFrozen ? "paused" : this.live.phase;
  }

  get proceedLabel(): string {
    if (this.phase === "paused" && this.live.awaitsRival) return PROCEED_LABELS.playing;
    return this.phase === "launch" && this.live.isPaused ? "Continue" : PROCEED_LABELS[this.phase];
  }

  /** A restored game is paused, and takes what any paused game takes. */
  admits(input: number): boolean {
    const { live } = this;
    if (live.isFrozen && input & (Input.Pause | Input.Retry | Input.Menu)) {
      live.isFrozen = false;
      return input !== Input.Pause;
    }
    if (live.launched || live.isPaused) return true;
    if (input & (Input.Retry | Input.Menu)) live.tap(input);
    else if (input & BUTTON_MASK) live.resume();
    return false;
  }

  proceed(): void {
    if (this.live.isFrozen) this.live.isFrozen = false;
    else if (this.phase === "launch") this.live.resume();
    else this.live.tap(this.phase === "over" ? Input.Retry : Input.Pause);
  }

  suspend(): void {
    this.live.suspend();
  }

  /** Another tab may have stored its game since this one was paused. */
  keep(): void {
    if (this.live.launched) this.progress.keep();
  }

  /** The Play view has no buttons during play, so there a click is also the way to the panel. */
  click(x: number, y: number): boolean {
    const { phase, live } = this;
    if (phase === "menu") return this.menuPointer.click(x, y);
    if (phase === "playing" && live.cart.exports.isWaiting()) live.tap(Input.Click);
    else if (phase === "launch") this.proceed();
    else if (phase !== "over" && this.options.switches.view === "play") this.proceed();
    return false;
  }

  get scroller(): Scroller | undefined {
    return this.menuPointer.canScroll ? this.menuPointer : undefined;
  }

  describe(cart: Cart): string {
    return describeGame(cart);
  }
}
