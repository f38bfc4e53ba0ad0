import { BlockKind, Dropped, Report } from "../contract.ts";
import type { Cart } from "../tetris-host.ts";
import { freshSeed } from "../../web/game/live-game.ts";
import { blockFormat } from "../../web/storage/block-format.ts";
import type { CartStorage } from "../../web/storage/cart-storage.ts";
import type { Store } from "../../web/storage/store.ts";
import type { StoredValue } from "../../web/storage/stored-value.ts";
import { readTabNote, writeTabNote } from "../../web/storage/tab-note.ts";
import { mergeRecords } from "../records.ts";
import type { Inspector } from "./inspector.ts";
import type { LiveTetris } from "./live-tetris.ts";
import { areSame, merge, type Preferences, preferencesOf, setPreferences } from "./preferences.ts";
import { SetAside } from "./set-aside.ts";
import { type Tally, Wins } from "./wins.ts";

const IMPOSSIBLE_SAVE = "The saved game was impossible, so a new one begins. The records are kept.";
const FOREIGN_SAVE =
  "This build lacks the saved game's mode or pieces, so a new game begins. The records are kept.";
const FOREIGN_IMPORT = "This build lacks the mode or pieces of the file's game, so it is left out.";
const IMPOSSIBLE_IMPORT = "The file's saved game was impossible, so it is left out.";

function isForeign({ exports }: Cart): boolean {
  return exports.dropped() === Dropped.NotBuilt;
}

/** The automatic save, which every open tab shares: each write is merged with what is stored. */
export class Progress {
  readonly aside: SetAside;
  /** What is stored. A game that has begun keeps its own, or its replay would not play true. */
  preferences: Preferences;

  private readonly stored: StoredValue<Uint8Array>;
  private readonly store: Store;
  private readonly wins: Wins;
  /** The live cart's preferences when they were last looked at. */
  private seen: Preferences;
  /** The game that this tab last stored or restored. Any other in storage is another tab's. */
  private ownGame?: string;
  private hasReplaced = false;

  constructor(
    private readonly live: LiveTetris,
    private readonly inspector: Inspector,
    cartStorage: CartStorage,
  ) {
    const loads = (block: Uint8Array): boolean => inspector.loads(block);
    this.stored = cartStorage.add(blockFormat("progress", "saved progress", loads));
    this.aside = new SetAside(inspector, cartStorage);
    this.store = cartStorage.store;

    const block = this.stored.read() ?? null;
    if (live.powerUp(block, freshSeed()) & Report.GameDropped) {
      cartStorage.store.copyAside(this.stored.key, "unreadable");
      this.store.notify(isForeign(live.cart) ? FOREIGN_SAVE : IMPOSSIBLE_SAVE);
    }
    this.ownGame = block ? inspector.gameIn(block) : undefined;
    this.preferences = this.seen = preferencesOf(live.cart);
    this.wins = new Wins(live.cart, cartStorage);
    if (block && inspector.loads(block)) this.wins.takeInStored(block, inspector.cart);
    if (this.wins.update()) live.recordAfresh();

    this.stored.onChange = this.wins.stored.onChange = () => this.follow();
    this.stored.adopt = (imported, inFile) => this.adopt(imported, inFile(this.wins.stored));
    live.onReplace.push((last) => {
      inspector.cart.restore(last.snapshot);
      this.aside.add(inspector.cart.save(BlockKind.Stored), last);
      this.hasReplaced = true;
    });
    live.onTakeBack.push(() => (this.seen = preferencesOf(live.cart)));
    live.listen((report) => {
      if (report & Report.NewGame && !live.hasProgress) this.aside.trim();
      if (report & Report.Save) this.keep();
      else if (report & Report.NewGame) this.applyPreferences();
    });
    this.returnToOwnGame();
  }

  /** Whether the game in play has the stored preferences. */
  get isCurrent(): boolean {
    return areSame(this.preferences, this.seen);
  }

  /** `change` may alter the preferences that are about to be stored. */
  keep(change?: (cart: Cart) => void): void {
    const { live, inspector, aside } = this;
    // A trap leaves the game half way through a step.
    if (live.trap) return;
    const { cart } = inspector;
    const stored = this.takeInStored();
    const storedGame = stored && inspector.gameIn(stored);
    const theirs = storedGame && storedGame !== this.ownGame ? stored : undefined;

    const mine = live.cart.save(BlockKind.Stored);
    const myGame = inspector.gameIn(mine);
    // Nobody has played here since another tab went on with this game, ended it or put it aside.
    const isUnplayed = myGame && myGame === this.ownGame && !this.hasReplaced;
    const isForgotten = stored && isUnplayed && myGame !== storedGame;
    if (!isForgotten) {
      // If another tab put this one's game aside, it was an earlier stage of what is stored now.
      if (!this.hasReplaced) aside.remove(this.ownGame);
      aside.remove(myGame);
      if (theirs && myGame && myGame !== storedGame) aside.add(theirs);
    }
    this.ownGame = myGame;
    this.hasReplaced = false;
    writeTabNote(myGame ?? "");

    if (stored && (isForgotten || (theirs && !myGame))) {
      cart.start(stored, freshSeed());
      cart.loadPreferences(mine);
    } else {
      cart.restore(live.cart.snapshot());
    }
    setPreferences(cart, merge(this.preferences, this.seen, preferencesOf(live.cart)));
    change?.(cart);
    this.seen = preferencesOf(live.cart);
    this.preferences = preferencesOf(cart);
    this.stored.write(cart.save(BlockKind.Stored));
    this.applyPreferences();
  }

  /** The present game takes the place of the one that comes back. */
  takeBack(): void {
    const { live, aside } = this;
    const game = aside.next!;
    // Settings that have just been changed must be stored before the game's own come back.
    this.keep();
    aside.take(game, (moment) => (moment ? live.takeBack(moment) : live.load(game.block)));
  }

  /** After a reload, a tab has the game that it had, even if another tab has put that aside. */
  private returnToOwnGame(): void {
    const { live, aside } = this;
    const note = readTabNote();
    const game = aside.games.find(({ id }) => id === note);
    if (game && game.id !== this.ownGame) {
      live.load(game.block);
      live.launched = false;
    }
  }

  private follow(): void {
    if (!this.takeInStored() || this.applyPreferences()) return;
    // So that a replay starts with the new records.
    if (!this.live.recording.end) this.live.recordAfresh();
  }

  private adopt(imported: Uint8Array, itsTally: Tally | undefined): void {
    const { live, inspector, store, wins } = this;
    if (inspector.dropsGame(imported)) {
      store.notify(isForeign(inspector.cart) ? FOREIGN_IMPORT : IMPOSSIBLE_IMPORT);
    }
    const hasGame = inspector.gameIn(imported) !== undefined;
    const preferences = preferencesOf(inspector.cart);
    wins.takeInImported(imported, inspector.cart, itsTally);
    this.takeInRecords();
    this.keep((cart) => setPreferences(cart, preferences));
    if (!hasGame) return;
    store.storeFirst(this.aside.key, this.stored.key);
    live.load(imported);
  }

  private takeInStored(): Uint8Array | undefined {
    const stored = this.stored.peek();
    if (!stored) {
      this.wins.update();
      return undefined;
    }
    this.inspector.loads(stored);
    this.preferences = preferencesOf(this.inspector.cart);
    this.wins.takeInStored(stored, this.inspector.cart);
    this.takeInRecords();
    return stored;
  }

  /** From the block that the inspector has read. The wins come first, as they add up. */
  private takeInRecords(): void {
    this.wins.update();
    mergeRecords(this.live.cart, this.inspector.cart);
  }

  private applyPreferences(): boolean {
    if (this.isCurrent || !this.live.recording.isBlank) return false;
    setPreferences(this.live.cart, this.preferences);
    this.seen = this.preferences;
    this.live.recordAfresh();
    return true;
  }
}
