import { Report } from "../../assembly/console/contract.ts";
import type { CartHost } from "./game/host.ts";
import { INPUTS } from "./game/host.ts";
import type { Game, GamePhase } from "./game/game.ts";
import type { ReplayPlayer } from "./game/replay-player.ts";
import type { Action } from "./input/actions.ts";
import type { Options } from "./storage/options.ts";
import type { Shelf } from "./storage/shelf.ts";
import type { Notify } from "./storage/store.ts";

export type Phase = GamePhase | "replay";

/** The page's state. Keyboard, pad and pointer act on it, and the views are drawn from it. */
export class App<Host extends CartHost = CartHost, Played extends Game<Host> = Game<Host>> {
  /** What each action does that is not simply an input of the cart. */
  readonly commands = new Map<Action, () => void>();
  /** While a replay is open, the game waits behind it. */
  replay?: ReplayPlayer<Host>;

  /** The cart's input that each key, finger or pad control is holding down. */
  private readonly held = new Map<string, number>();
  private reports = 0;

  constructor(
    readonly game: Played,
    readonly options: Options,
    readonly shelf: Shelf,
    readonly notify: Notify,
  ) {
    game.live.listen((report) => (this.reports |= report));
    this.changed();
  }

  get phase(): Phase {
    return this.replay ? "replay" : this.game.phase;
  }

  get isPanelAway(): boolean {
    return this.phase === "playing" && this.game.hidesPanel;
  }

  /** The cart whose screen is shown. */
  get cart(): Host {
    return (this.replay ?? this.game.live).cart;
  }

  addCommands(commands: Record<Action, () => void>): void {
    for (const [action, command] of Object.entries(commands)) this.commands.set(action, command);
  }

  /** Brings the game or the replay up to date, and gives the Report bits since the last call. */
  advanceTo(time: number): number {
    if (this.replay) this.reports |= this.replay.advanceTo(time);
    this.game.live.advanceTo(time);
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
    if (this.replay?.steer(action)) return;
    this.game.live.advanceTo(time);

    const input = INPUTS.get(action);
    if (input === undefined || this.commands.has(action)) {
      this.commands.get(action)?.();
    } else if (!this.replay && this.game.admits(input)) {
      // A second key for an input that is down is a press of its own.
      this.game.live.setInputs(this.inputs() & ~input, time);
      this.held.set(source, input);
      this.game.live.setInputs(this.inputs(), time);
    }
  }

  release(source: string, time: number): void {
    if (!this.held.delete(source)) return;
    this.game.live.setInputs(this.inputs(), time);
    this.changed();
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

  /** Releases everything, and stops what needs watching. */
  suspend(): void {
    this.held.clear();
    if (this.replay) this.replay.playing = false;
    this.game.live.advanceTo(performance.now());
    this.game.suspend();
    this.changed();
  }

  private inputs(): number {
    return [...this.held.values()].reduce((all, input) => all | input, 0);
  }
}
