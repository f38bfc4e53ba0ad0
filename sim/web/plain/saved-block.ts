import { toBase64 } from "../base64.ts";
import { blockFormat } from "../storage/block-format.ts";
import type { CartStorage } from "../storage/cart-storage.ts";
import type { Store } from "../storage/store.ts";
import { StoredValue } from "../storage/stored-value.ts";

const FORMAT = blockFormat("progress", "saved progress", () => true);

const KEPT_APART =
  "Another tab has saved since this one started, so this one's save is kept apart. " +
  "Restart to go on from the other tab's.";

/**
 * Any cart's block in storage. The page cannot merge two of them, so a tab writes only over the
 * block that it started from.
 */
export class SavedBlock {
  /** Called when an import has replaced the block. */
  onImport = (): void => {};

  private readonly stored: StoredValue<Uint8Array>;
  private readonly store: Store;
  /** The block that this tab last read or wrote. */
  private known?: Uint8Array;
  /** Where this tab saves once another has overtaken it. */
  private apart?: StoredValue<Uint8Array>;

  constructor(cartStorage: CartStorage) {
    this.store = cartStorage.store;
    this.stored = cartStorage.add(FORMAT);
    this.stored.adopt = (block) => {
      if (this.differsFrom(block)) this.store.copyAside(this.stored.key, "replaced");
      this.stored.write(block);
      this.onImport();
    };
  }

  /** Whether another tab has saved since this one read the block. */
  get isOvertaken(): boolean {
    return this.differsFrom(this.known);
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
    this.apart ??= new StoredValue(store.keyBeside(stored.key, "other-tab"), FORMAT, store);
    this.apart.write(block);
  }

  private differsFrom(block: Uint8Array | undefined): boolean {
    const stored = this.stored.peek();
    return stored !== undefined && (!block || toBase64(stored) !== toBase64(block));
  }
}
