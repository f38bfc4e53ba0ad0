import { BlockKind, Report, State } from "../../../assembly/contract.ts";
import type { Cart } from "../../cart.ts";
import { freshSeed } from "../../web/game/live-game.ts";
import { blockFormat } from "../../web/storage/block-format.ts";
import type { Shelf } from "../../web/storage/shelf.ts";
import type { Notify } from "../../web/storage/store.ts";
import type { StoredValue } from "../../web/storage/stored-value.ts";
import type { LiveTetris } from "./live-tetris.ts";

/** The automatic save, and the separate slot that the player saves to and loads from. */
export class Progress {
  private readonly automatic: StoredValue<Uint8Array>;
  private readonly slot: StoredValue<Uint8Array>;
  private readonly notify: Notify;

  constructor(
    private readonly game: LiveTetris,
    spare: Cart,
    shelf: Shelf,
  ) {
    // The cart owns the format, so a spare one is asked whether a block is good.
    const loads = (block: Uint8Array): boolean => Boolean(spare.start(block) & Report.Loaded);
    const holdsGame = (block: Uint8Array): boolean =>
      loads(block) && spare.exports.state() === State.Paused;
    this.automatic = shelf.add(blockFormat("progress", "saved progress", loads));
    this.slot = shelf.add(blockFormat("slot", "save slot", holdsGame));
    this.notify = shelf.store.notify;
    this.automatic.onChange = () => this.follow();
    game.listen((report) => report & Report.Save && this.keep());
  }

  restore(): void {
    this.game.powerUp(this.automatic.read() ?? null, freshSeed());
  }

  keep(): void {
    this.automatic.write(this.block());
  }

  /** Takes over the records and settings that another tab has stored, so as not to undo them. */
  private follow(): void {
    const theirs = this.automatic.read();
    if (theirs) this.game.adoptPreferences(theirs);
  }

  saveSlot(): void {
    if (this.game.cart.exports.state() === State.GameOver) {
      this.notify("This game is over, so the save slot stays as it was.");
    } else {
      this.notify(this.slot.write(this.block()) ? "Game saved." : "The game could not be saved.");
    }
  }

  /** The game comes back paused, under today's settings and records. */
  loadSlot(): void {
    const block = this.slot.read();
    if (block === undefined) this.notify("The save slot is empty.");
    if (!block) return;
    this.game.powerUp(block, freshSeed(), this.block());
    this.game.launched = true;
    this.keep();
    this.notify("Game loaded.");
  }

  private block(): Uint8Array {
    return this.game.cart.save(BlockKind.Stored);
  }
}
