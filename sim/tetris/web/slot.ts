import { BlockKind, Rule, State } from "../contract.ts";
import { blockFormat } from "../../web/storage/block-format.ts";
import type { CartStorage } from "../../web/storage/cart-storage.ts";
import type { Notify } from "../../web/storage/store.ts";
import type { StoredValue } from "../../web/storage/stored-value.ts";
import type { Inspector } from "./inspector.ts";
import type { LiveTetris } from "./live-tetris.ts";
import { hasRule, titleOf } from "./modes.ts";
import type { Progress } from "./progress.ts";

/** The place, apart from the automatic save, that the player saves to and loads from. */
export class Slot {
  private readonly stored: StoredValue<Uint8Array>;
  private readonly notify: Notify;

  constructor(
    private readonly live: LiveTetris,
    private readonly progress: Progress,
    private readonly inspector: Inspector,
    cartStorage: CartStorage,
  ) {
    this.notify = cartStorage.store.notify;
    this.stored = cartStorage.add(
      blockFormat("slot", "save slot", (block) => inspector.holdsGame(block)),
    );
    this.stored.adopt = (imported) => {
      const old = this.stored.peek();
      // Earlier releases saved empty games too.
      if (old && !inspector.gameIn(imported)) return;
      if (this.putAside(old, imported))
        cartStorage.store.storeFirst(progress.aside.key, this.stored.key);
      this.stored.write(imported);
    };
  }

  save(): void {
    const refusal = this.refusal();
    if (refusal) return this.notify(`${refusal}, so the save slot stays as it was.`);
    // First, or it would take the slot's old game for a past stage of this one, and drop it.
    this.progress.keep();
    const [old, block] = [this.stored.peek(), this.live.cart.save(BlockKind.Stored)];
    if (!this.stored.tryWrite(block)) {
      this.notify("The game could not be saved, so the save slot stays as it was.");
    } else if (this.putAside(old, block)) {
      this.progress.aside.trim();
      this.notify("Game saved. Take back has the one that was saved before.");
    } else {
      this.notify("Game saved.");
    }
  }

  /** The game comes back paused, under today's settings and records. */
  load(): void {
    const block = this.stored.read();
    if (block === undefined) this.notify("The save slot is empty.");
    if (!block) return;
    this.live.load(block);
    this.notify("Game loaded.");
  }

  private refusal(): string | undefined {
    const { trap, cart, hasProgress } = this.live;
    if (trap || cart.exports.state() === State.GameOver) return "This game is over";
    if (hasRule(cart, Rule.Autopilot) || hasRule(cart, Rule.Linked)) {
      return `${titleOf(cart)} cannot be saved`;
    }
    return hasProgress ? undefined : "There is nothing to save yet";
  }

  private putAside(old: Uint8Array | undefined, next: Uint8Array): boolean {
    const { inspector, progress } = this;
    if (!old || inspector.gameIn(old) === inspector.gameIn(next)) return false;
    return progress.aside.add(old);
  }
}
