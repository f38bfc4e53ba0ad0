import { Report } from "../../assembly/console/contract.ts";
import type { CartHost } from "../console/host.ts";
import { INPUTS } from "../console/names.ts";
import { CartTrap } from "../console/trap.ts";
import type { Game, GamePhase } from "./game/game.ts";
import type { ReplayPlayer } from "./game/replay-player.ts";
import type { Action } from "./input/actions.ts";
import type { Options } from "./storage/options.ts";
import type { CartStorage } from "./storage/cart-storage.ts";
import type { Notify } from "./storage/store.ts";

/** No cart keeps the page for so long, unless a breakpoint has stopped it. */
const STOPPED_MS = 200;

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
    readonly cartStorage: CartStorage,
    readonly notify: Notify,
  ) {
    game.live.listen((report) => (this.reports |= report));
    this.changed();
  }

  get phase(): Phase {
    if (this.replay) return "replay";
    return this.game.live.trap ? "over" : this.game.phase;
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
    const { replay } = this;
    if (replay) this.attempt(() => (this.reports |= replay.advanceTo(time)));
    this.attempt(() => this.catchUp(time));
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
    if (!this.replay?.steer(action)) this.attempt(() => this.act(source, action, time));
  }

  release(source: string, time: number): void {
    if (!this.held.delete(source)) return;
    this.attempt(() => this.game.live.setInputs(this.inputs(), time));
    this.changed();
  }

  /** A press and its release at once, as from a click. */
  perform(action: Action): void {
    const time = performance.now();
    this.press("click", action, time);
    this.release("click", time);
  }

  /** A click at this pixel of the screen. True if a second one there would be meant too. */
  click(x: number, y: number): boolean {
    let repeats = false;
    this.changed();
    this.attempt(() => {
      this.catchUp(performance.now());
      if (this.replay) this.replay.toggle();
      else repeats = !this.game.live.trap && this.game.click(x, y);
    });
    return repeats;
  }

  get canScroll(): boolean {
    return this.phase === "menu" && this.game.scroller !== undefined;
  }

  scroll(pixels: number): void {
    this.changed();
    this.attempt(() => {
      this.catchUp(performance.now());
      if (this.canScroll) this.game.scroller!.scroll(pixels);
    });
  }

  releaseAll(time: number): void {
    for (const source of this.held.keys()) this.release(source, time);
  }

  /** Releases everything, and stops what needs watching. */
  suspend(): void {
    this.held.clear();
    if (this.replay) this.replay.playing = false;
    else this.attempt(() => this.catchUp(performance.now()));
    if (!this.replay && !this.game.live.trap) this.attempt(() => this.game.suspend());
    this.changed();
  }

  /** Brings the screen up to date. A cart that cannot repaint has drawn as it went. */
  draw(): void {
    const { cart } = this;
    if (cart.canRepaint && (this.replay || !this.game.live.trap)) this.attempt(() => cart.draw());
  }

  /** Does something with the cart, which stops for good if it traps. */
  attempt(work: () => void): void {
    const began = performance.now();
    try {
      work();
      // The cart's clock stood still with it. Catching up would rush past what is being looked at.
      const now = performance.now();
      if (now - began > STOPPED_MS) (this.replay ?? this.game.live).skipTo(now);
    } catch (error) {
      const trap = this.cart.explain(error);
      if (!(trap instanceof CartTrap)) throw error;
      console.error(trap.message);
      if (this.replay) this.notify(trap.message);
      else this.game.live.trap = trap.inStep(this.game.live.recording.end);
      this.changed();
    }
  }

  private act(source: string, action: Action, time: number): void {
    this.catchUp(time);
    const input = INPUTS.get(action);
    if (this.game.live.trap && !this.replay && ["retry", "proceed"].includes(action)) {
      location.reload();
    } else if (input === undefined || this.commands.has(action)) {
      this.commands.get(action)?.();
    } else if (!this.replay && this.game.admits(input)) {
      // A second key for an input that is down is a press of its own.
      this.game.live.setInputs(this.inputs() & ~input, time);
      this.held.set(source, input);
      this.game.live.setInputs(this.inputs(), time);
    }
  }

  private catchUp(time: number): void {
    if (this.replay) this.game.live.skipTo(time);
    else this.game.live.advanceTo(time);
  }

  private inputs(): number {
    return [...this.held.values()].reduce((all, input) => all | input, 0);
  }
}
