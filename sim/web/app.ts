import { BUTTON_MASK, Input, Report, State } from "../../assembly/contract.ts";
import { Cart } from "../cart.ts";
import { INPUTS } from "../tetris/names.ts";
import { runCommand, steerReplay } from "./commands.ts";
import { LiveGame } from "./game/live-game.ts";
import type { ReplayPlayer } from "./game/replay-player.ts";
import type { Action } from "./input/actions.ts";
import { Options, type View } from "./storage/options.ts";
import { Progress } from "../tetris/web/progress.ts";
import type { Notify } from "./storage/stored-value.ts";

export type Phase = "launch" | "playing" | "paused" | "menu" | "over" | "replay";

/** The page's state. Keyboard, pad and pointer act on it, and the views are drawn from it. */
export class App {
  readonly game: LiveGame;
  readonly progress: Progress;
  readonly options: Options;
  /** While a replay is open, the game waits behind it. */
  replay?: ReplayPlayer;

  /** The cart's input that each key, finger or pad control is holding down. */
  private readonly held = new Map<string, Input>();
  private reports = 0;

  constructor(
    module: WebAssembly.Module,
    defaultView: View,
    readonly notify: Notify,
  ) {
    this.game = new LiveGame(new Cart(module), (report) => {
      this.reports |= report;
      if (report & Report.Save) this.progress.keep();
    });
    this.options = new Options(defaultView, notify);
    this.progress = new Progress(this.game, notify);
    this.progress.restore();
  }

  get phase(): Phase {
    if (this.replay) return "replay";
    if (!this.game.launched) return "launch";
    if (this.game.isRunning) return "playing";
    if (this.game.cart.exports.isMenuOpen()) return "menu";
    return this.game.cart.exports.state() === State.Paused ? "paused" : "over";
  }

  /** The cart whose screen is shown. */
  get cart(): Cart {
    return (this.replay ?? this.game).cart;
  }

  /** Brings the game or the replay up to date, and gives the Report bits since the last call. */
  advanceTo(time: number): number {
    if (this.replay) this.reports |= this.replay.advanceTo(time);
    this.game.advanceTo(time);
    const { reports } = this;
    this.reports = 0;
    return reports;
  }

  /** Has the views drawn again at the next frame. */
  changed(): void {
    this.reports |= Report.Redraw;
  }

  press(source: string, action: Action, time: number): void {
    this.changed();
    const input = INPUTS.get(action);
    if (this.replay && steerReplay(this.replay, action)) return;
    this.game.advanceTo(time);

    if (input === undefined) {
      runCommand(this, action);
    } else if (this.phase === "launch") {
      if (input & (Input.Retry | Input.Menu)) this.game.tap(input);
      else if (input & BUTTON_MASK) this.game.resume();
    } else if (!this.replay) {
      this.held.set(source, input);
      this.sendInputs(time);
    }
  }

  release(source: string, time: number): void {
    if (this.held.delete(source)) this.sendInputs(time);
  }

  /** A press and its release at once, as from a click. */
  perform(action: Action): void {
    const time = performance.now();
    this.press("click", action, time);
    this.release("click", time);
  }

  releaseAll(time: number): void {
    for (const source of this.held.keys()) this.release(source, time);
  }

  /** Releases everything and pauses, which also saves. */
  suspend(): void {
    this.held.clear();
    if (this.replay) this.replay.playing = false;
    this.game.advanceTo(performance.now());
    this.game.suspend();
    this.changed();
  }

  private sendInputs(time: number): void {
    const inputs = [...this.held.values()].reduce((all, input) => all | input, 0);
    this.game.setInputs(inputs, time);
    this.changed();
  }
}
