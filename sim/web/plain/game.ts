import { BlockKind, Report } from "../../../assembly/console/contract.ts";
import type { CartHost } from "../../console/host.ts";
import type { Game, GamePhase } from "../game/game.ts";
import { blockFormat } from "../storage/block-format.ts";
import type { Options } from "../storage/options.ts";
import type { Shelf } from "../storage/shelf.ts";
import type { StoredValue } from "../storage/stored-value.ts";
import { PlainControls } from "./controls.ts";
import type { LiveCart } from "./live-cart.ts";

/** Any cart, by the contract alone. */
export class PlainGame implements Game {
  readonly hidesPanel = false;
  readonly controls: PlainControls;

  private readonly stored: StoredValue<Uint8Array>;

  constructor(
    readonly live: LiveCart,
    options: Options,
    shelf: Shelf,
  ) {
    this.controls = new PlainControls(options);
    this.stored = shelf.add(blockFormat("progress", "saved progress", () => true));
    this.stored.adopt = (block) => {
      if (this.stored.peek()) shelf.store.copyAside(this.stored.key, "replaced");
      this.stored.write(block);
      this.restart();
    };
    live.listen((report) => {
      const { cart } = live;
      if (report & Report.Save && cart.blockBytes) this.stored.write(cart.save(BlockKind.Stored));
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
    this.live.powerUp(this.stored.read() ?? undefined);
  }

  admits(): boolean {
    return true;
  }

  proceed(): void {
    if (!this.live.isFrozen) this.suspend();
    this.live.isFrozen = !this.live.isFrozen;
  }

  /** It runs on, for whoever watches it from an editor. */
  suspend(): void {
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
