import { toBase64 } from "../base64.ts";
import { blockFormat } from "../storage/block-format.ts";
import type { CartStorage } from "../storage/cart-storage.ts";
import type { Store } from "../storage/store.ts";
import { StoredValue } from "../storage/stored-value.ts";

const FORMAT = blockFormat("progress", "saved progress", () => true);

const KEPT_APART =
  "Another tab has saved since this one started, so this one's save is kept apart. " +
  "Restart goes on from the other tab's, and Other save from this one's.";
const REPLACED = "Other save brings back the save that you had before the import.";

/**
 * Any cart's block in storage. The page cannot merge two of them, so a tab writes only over the
 * block that it started from. Any other is kept beside it, and the player can switch to that.
 */
export class SavedBlock {
  /** Called when an import has replaced the block. */
  onImport = (): void => {};
  /** Called when this tab has added to the `others`. */
  onOthersChange = (): void => {};

  private readonly stored: StoredValue<Uint8Array>;
  private readonly store: Store;
  /** The block that this tab last read or wrote. */
  private known?: Uint8Array;
  /** Where this tab saves once another has overtaken it. */
  private apart?: StoredValue<Uint8Array>;
  /** The block that this tab last wrote there. */
  private knownApart?: Uint8Array;
  /** The key of the kept block to switch to next. */
  private nextKey?: string;

  constructor(cartStorage: CartStorage) {
    this.store = cartStorage.store;
    this.stored = cartStorage.add(FORMAT);
    this.stored.adopt = (block) => {
      if (this.differsFrom(block)) {
        this.nextKey = this.store.copyAside(this.stored.key, "replaced");
        this.store.notify(REPLACED);
      }
      this.stored.write(block);
      this.onImport();
      // The rest of the file may hold more of them.
      queueMicrotask(this.onOthersChange);
    };
  }

  /** Whether another tab has saved since this one read the block. */
  get isOvertaken(): boolean {
    return this.differsFrom(this.known);
  }

  /** The blocks that an import or another tab has displaced. */
  get others(): StoredValue<Uint8Array>[] {
    const { store, stored } = this;
    const keys = store.keys().filter((key) => key.startsWith(`${stored.key}.`));
    const values = keys.sort().map((key) => new StoredValue(key, FORMAT, store));
    return values.filter((value) => value.peek());
  }

  /** Swaps the stored block with one of the others, each in its turn. False if nothing changes. */
  switchToOther(): boolean {
    const { others, stored } = this;
    const place = Math.max(
      0,
      others.findIndex(({ key }) => key === this.nextKey),
    );
    const other = others.at(place);
    if (!other) return false;
    const [present, wanted] = [stored.peek(), other.peek()!];
    if (!stored.tryWrite(wanted)) return false;
    if (present && !other.tryWrite(present)) {
      stored.write(present);
      return false;
    }
    this.nextKey = others.at(place + 1)?.key;
    return true;
  }

  read(): Uint8Array | undefined {
    this.apart = undefined;
    return (this.known = this.stored.read() ?? undefined);
  }

  write(block: Uint8Array): void {
    const { store, stored } = this;
    if (!this.isOvertaken || !this.differsFrom(block)) {
      stored.write((this.known = block));
      return;
    }
    if (!this.apart) store.notify(KEPT_APART);
    // Another tab may have switched to this one's block, and left its own in that place.
    if (!this.apart || !areSame(this.apart.peek(), this.knownApart)) {
      this.apart = new StoredValue(store.keyBeside(stored.key, "other-tab"), FORMAT, store);
    }
    this.apart.write((this.knownApart = block));
    this.nextKey = this.apart.key;
    this.onOthersChange();
  }

  private differsFrom(block: Uint8Array | undefined): boolean {
    const stored = this.stored.peek();
    return stored !== undefined && !areSame(stored, block);
  }
}

function areSame(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  return (a && toBase64(a)) === (b && toBase64(b));
}
