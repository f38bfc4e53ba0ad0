import { BlockKind, Report } from "../../../assembly/console/contract.ts";
import type { CartHost } from "../../console/host.ts";
import type { Game, GamePhase } from "../game/game.ts";
import type { ReplayPlayer } from "../game/replay-player.ts";
import type { Options } from "../storage/options.ts";
import type { CartStorage } from "../storage/cart-storage.ts";
import type { Notify } from "../storage/store.ts";
import { PlainControls } from "./controls.ts";
import type { LiveCart } from "./live-cart.ts";
import { SavedBlock } from "./saved-block.ts";

/** Any cart, by the contract alone. */
export class PlainGame implements Game {
  readonly hidesPanel = false;
  readonly controls: PlainControls;
  readonly saved: SavedBlock;

  private readonly notify: Notify;
  /** Once for each time that the player comes back, or a busy other tab would keep restarting it. */
  private mayFollow = true;
  /** A game that the player paused is worth more than another tab's save, which stays anyway. */
  private wasOvertakenInPause = false;
  /** A game out of a replay is not the player's own, and must not replace their save. */
  private isBorrowed = false;

  constructor(
    readonly live: LiveCart,
    options: Options,
    cartStorage: CartStorage,
  ) {
    this.controls = new PlainControls(options);
    this.notify = cartStorage.store.notify;
    this.saved = new SavedBlock(cartStorage);
    this.saved.onImport = () => this.restart();
    live.listen((report) => {
      const { cart } = live;
      if (this.isBorrowed) return;
      if (report & Report.Save && cart.blockBytes) this.saved.write(cart.save(BlockKind.Stored));
    });
  }

  get phase(): GamePhase {
    return this.live.isFrozen ? "paused" : "playing";
  }

  get proceedLabel(): string {
    return this.live.isFrozen ? "Resume" : "Pause";
  }

  /** As the board's reset button does. */
  restart(): void {
    this.wasOvertakenInPause = this.isBorrowed = false;
    this.live.powerUp(this.saved.read());
  }

  playOnFrom(replay: ReplayPlayer): void {
    this.isBorrowed = true;
    this.live.takeOver(replay);
    if (this.live.cart.blockBytes)
      this.notify("This game is not saved. Restart goes back to your own save.");
  }

  switchToOtherSave(): void {
    if (!this.saved.switchToOther()) return;
    this.restart();
    this.notify("Restarted with another save. Press Other save again to go through them all.");
  }

  /** The player is back at this tab, and plays on from whatever another has saved meanwhile. */
  followOtherTab(): void {
    if (this.isBorrowed || !this.mayFollow || !this.saved.isOvertaken) return;
    this.mayFollow = false;
    this.wasOvertakenInPause ||= this.live.isFrozen;
    if (this.wasOvertakenInPause) return;
    this.restart();
    this.notify("Restarted with what another tab has saved.");
  }

  admits(): boolean {
    this.followOtherTab();
    return true;
  }

  proceed(): void {
    if (this.live.isFrozen) this.followOtherTab();
    else this.suspend();
    this.live.isFrozen = !this.live.isFrozen;
  }

  /** It runs on, for whoever watches it from an editor. */
  suspend(): void {
    this.mayFollow = true;
    this.live.letGo(performance.now());
  }

  /** As on the chip, only what the cart asks for is stored. */
  keep(): void {}

  click(): boolean {
    return false;
  }

  describe({ info, exports }: CartHost): string {
    return exports.score ? `${info.name}, score ${exports.score()}` : info.name;
  }
}
