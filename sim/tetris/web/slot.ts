import { BlockKind, State } from "../contract.ts";
import { blockFormat } from "../../web/storage/block-format.ts";
import type { StoredValue } from "../../web/storage/stored-value.ts";
import type { TetrisApp } from "./app.ts";
import type { Inspector } from "./inspector.ts";

/** The place, apart from the automatic save, that the player saves to and loads from. */
export class Slot {
  private readonly stored: StoredValue<Uint8Array>;

  constructor(
    private readonly app: TetrisApp,
    inspector: Inspector,
  ) {
    const holdsGame = (block: Uint8Array): boolean => inspector.holdsGame(block);
    this.stored = app.shelf.add(blockFormat("slot", "save slot", holdsGame));
    this.stored.adopt = (imported) => {
      const old = this.stored.peek();
      if (old && String(old) !== String(imported)) app.game.progress.aside.append(old);
      this.stored.write(imported);
    };
  }

  save(): void {
    const { game, notify } = this.app;
    if (game.live.trap || game.live.cart.exports.state() === State.GameOver) {
      notify("This game is over, so the save slot stays as it was.");
    } else {
      const isSaved = this.stored.write(game.live.cart.save(BlockKind.Stored));
      notify(isSaved ? "Game saved." : "The game could not be saved.");
    }
  }

  /** The game comes back paused, under today's settings and records. */
  load(): void {
    const block = this.stored.read();
    if (block === undefined) this.app.notify("The save slot is empty.");
    if (!block) return;
    this.app.game.live.load(block);
    this.app.notify("Game loaded.");
  }
}
