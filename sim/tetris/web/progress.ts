import { BlockKind, Report } from "../contract.ts";
import type { Cart } from "../tetris-host.ts";
import { freshSeed } from "../../web/game/live-game.ts";
import { blockFormat } from "../../web/storage/block-format.ts";
import type { Shelf } from "../../web/storage/shelf.ts";
import type { Notify } from "../../web/storage/store.ts";
import type { StoredValue } from "../../web/storage/stored-value.ts";
import { mergeRecords } from "../records.ts";
import type { Inspector } from "./inspector.ts";
import type { LiveTetris } from "./live-tetris.ts";
import { areSame, merge, type Preferences, preferencesOf, setPreferences } from "./preferences.ts";
import { SetAside } from "./set-aside.ts";

const IMPOSSIBLE_SAVE = "The saved game was impossible, so a new one begins. The records are kept.";
const IMPOSSIBLE_IMPORT = "The file's saved game was impossible, so it is left out.";

/** The automatic save, which every open tab shares: each write is merged with what is stored. */
export class Progress {
  readonly aside: SetAside;
  /** What is stored. A game that has begun keeps its own, or its replay would not play true. */
  preferences: Preferences;

  private readonly stored: StoredValue<Uint8Array>;
  private readonly notify: Notify;
  /** The live cart's preferences when they were last looked at. */
  private seen: Preferences;
  /** The game that this tab last stored or restored. Any other in storage is another tab's. */
  private ownGame?: string;
  private hasReplaced = false;

  constructor(
    private readonly live: LiveTetris,
    private readonly inspector: Inspector,
    shelf: Shelf,
  ) {
    const loads = (block: Uint8Array): boolean => inspector.loads(block);
    this.stored = shelf.add(blockFormat("progress", "saved progress", loads));
    this.aside = new SetAside(inspector, shelf);
    this.notify = shelf.store.notify;

    const block = this.stored.read() ?? null;
    if (live.powerUp(block, freshSeed()) & Report.GameDropped) {
      shelf.store.copyAside(this.stored.key, "unreadable");
      this.notify(IMPOSSIBLE_SAVE);
    }
    this.ownGame = block ? inspector.gameIn(block) : undefined;
    this.preferences = this.seen = preferencesOf(live.cart);

    this.stored.onChange = () => this.follow();
    this.stored.adopt = (imported) => this.adopt(imported);
    live.onReplace = (last) => {
      inspector.cart.restore(last.snapshot);
      this.aside.add(inspector.cart.save(BlockKind.Stored), last);
      this.hasReplaced = true;
    };
    live.listen((report) => {
      if (report & Report.Save) this.keep();
      else if (report & Report.NewGame) this.applyPreferences();
    });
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
    // If another tab put this one's game aside, it was an earlier stage of what is stored now.
    if (!this.hasReplaced) aside.remove(this.ownGame);
    aside.remove(myGame);
    if (theirs && myGame && myGame !== storedGame) aside.add(theirs);
    this.ownGame = myGame;
    this.hasReplaced = false;

    if (theirs && !myGame) {
      cart.start(theirs, freshSeed());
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
    const [game] = aside.games;
    const [moment, isSwap] = [aside.momentOf(game), live.hasProgress];
    aside.remove(game.id);
    if (moment) live.takeBack(moment);
    else live.load(game.block);
    if (isSwap) aside.rotate();
  }

  private follow(): void {
    if (!this.takeInStored() || this.applyPreferences()) return;
    // So that a replay starts with the new records.
    if (!this.live.recording.end) this.live.recordAfresh();
  }

  private adopt(imported: Uint8Array): void {
    const { live, inspector } = this;
    if (inspector.dropsGame(imported)) this.notify(IMPOSSIBLE_IMPORT);
    const hasGame = inspector.gameIn(imported) !== undefined;
    const preferences = preferencesOf(inspector.cart);
    mergeRecords(live.cart, inspector.cart);
    this.keep((cart) => setPreferences(cart, preferences));
    if (hasGame) live.load(imported);
  }

  private takeInStored(): Uint8Array | undefined {
    const stored = this.stored.peek();
    if (!stored) return undefined;
    this.inspector.loads(stored);
    this.preferences = preferencesOf(this.inspector.cart);
    mergeRecords(this.live.cart, this.inspector.cart);
    return stored;
  }

  private applyPreferences(): boolean {
    if (this.isCurrent || !this.live.recording.isBlank) return false;
    setPreferences(this.live.cart, this.preferences);
    this.seen = this.preferences;
    this.live.recordAfresh();
    return true;
  }
}
