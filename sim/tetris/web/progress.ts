import { BlockKind, Report, State } from "../../../assembly/contract.ts";
import { Cart } from "../../cart.ts";
import { fromBase64, toBase64 } from "../../web/base64.ts";
import type { LiveGame } from "../../web/game/live-game.ts";
import { type Format, type Notify, StoredValue } from "../../web/storage/stored-value.ts";

function freshSeed(): number {
  return crypto.getRandomValues(new Int32Array(1))[0];
}

function blockFormat(
  key: string,
  description: string,
  isGood: (block: Uint8Array) => boolean,
): Format<Uint8Array> {
  return {
    key,
    description,
    encode: toBase64,
    decode(data) {
      const block = fromBase64(String(data));
      return isGood(block) ? block : undefined;
    },
  };
}

/** The automatic save, and the separate slot that the player saves to and loads from. */
export class Progress {
  private readonly automatic: StoredValue<Uint8Array>;
  private readonly slot: StoredValue<Uint8Array>;

  constructor(
    private readonly game: LiveGame,
    private readonly notify: Notify,
  ) {
    // The cart owns the format, so a spare one is asked whether a block is good.
    const spare = new Cart(game.cart.module);
    const loads = (block: Uint8Array): boolean => Boolean(spare.start(block) & Report.Loaded);
    const holdsGame = (block: Uint8Array): boolean =>
      loads(block) && spare.exports.state() === State.Paused;
    this.automatic = new StoredValue(blockFormat("progress", "saved progress", loads), notify);
    this.slot = new StoredValue(blockFormat("slot", "save slot", holdsGame), notify);
  }

  restore(): void {
    this.game.powerUp(this.automatic.read() ?? null, freshSeed());
  }

  keep(): void {
    this.automatic.write(this.block());
  }

  /** Takes over the records and settings that another tab has stored, so as not to undo them. */
  followChangeOf(key: string | null): void {
    const theirs = key === this.automatic.key && this.automatic.read();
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
