import { Keeps, type Mode } from "../contract.ts";
import type { Cart } from "../tetris-host.ts";
import { freshSeed } from "../../web/game/live-game.ts";
import type { CartStorage } from "../../web/storage/cart-storage.ts";
import type { Format, StoredValue } from "../../web/storage/stored-value.ts";
import { shareARecord } from "../records.ts";

/** For each mode by number, how many games were won at each source. */
export type Tally = Record<string, Record<string, number>>;

const FORMAT: Format<Tally> = {
  name: "wins",
  description: "tally of wins",
  encode: (tally) => tally,
  decode(data) {
    const isCount = (wins: number): boolean => Number.isInteger(wins) && wins >= 0;
    const isTally = isObject(data) && Object.values(data as Tally).every(isObject);
    const counts = Object.values(data as Tally).flatMap((sources) => Object.values(sources));
    return isTally && counts.every(isCount) ? (data as Tally) : undefined;
  },
};

/** Where a block has its checksum; see docs/internals/save-format.md. */
const [CHECKSUM_FROM, CHECKSUM_TO] = [4, 8];

/**
 * A block has only the total of a mode's wins, and two totals may or may not count the same games.
 * So wins are also tallied by their source: the visit to the page in which they were won.
 */
export class Wins {
  readonly stored: StoredValue<Tally>;

  /** Those that keep wins. */
  private readonly modes: Mode[];
  private readonly visit = (freshSeed() >>> 0).toString(16);
  /** The live cart's totals when they were last looked at, by mode. */
  private readonly seen = new Map<Mode, number>();

  constructor(
    private readonly live: Cart,
    cartStorage: CartStorage,
  ) {
    this.modes = live.declared.modes.flatMap(({ keeps }, mode) =>
      keeps === Keeps.Wins ? [mode] : [],
    );
    this.stored = cartStorage.add(FORMAT);
    this.stored.read();
    this.stored.adopt = (imported) => {
      for (const mode of this.modes) {
        for (const [source, wins] of Object.entries(imported[mode] ?? {})) {
          this.raise(mode, source, wins);
        }
      }
    };
    for (const mode of this.modes) this.seen.set(mode, winsOf(live, mode));
  }

  /** Tallies what the live cart has won, and gives it the total. True if that changes the cart. */
  update(): boolean {
    let hasChanged = false;
    for (const mode of this.modes) {
      const wins = winsOf(this.live, mode);
      this.add(mode, this.visit, wins - this.seen.get(mode)!);
      const total = Math.max(wins, totalOf(this.stored.peek(), mode));
      if (total !== wins) this.live.exports.setRecord(mode, 0, total);
      hasChanged ||= total !== wins;
      this.seen.set(mode, winsOf(this.live, mode));
    }
    return hasChanged;
  }

  /** Tallies the wins that an earlier release has stored. `cart` has read the block. */
  takeInStored(block: Uint8Array, cart: Cart): void {
    for (const mode of this.modes) {
      this.add(mode, sourceOf(block), winsOf(cart, mode) - totalOf(this.stored.peek(), mode));
    }
  }

  /**
   * Likewise for a file, whose own tally has been adopted. A file that shares a record with the
   * live cart is a copy of the same history, so its wins are not new ones.
   */
  takeInImported(block: Uint8Array, cart: Cart, itsTally: Tally | undefined): void {
    if (shareARecord(this.live, cart)) return this.takeInStored(block, cart);
    for (const mode of this.modes) {
      this.raise(mode, sourceOf(block), winsOf(cart, mode) - totalOf(itsTally, mode));
    }
  }

  private add(mode: Mode, source: string, wins: number): void {
    if (wins > 0) this.raise(mode, source, (this.stored.peek()?.[mode]?.[source] ?? 0) + wins);
  }

  private raise(mode: Mode, source: string, wins: number): void {
    const tally = this.stored.peek() ?? {};
    if (wins <= (tally[mode]?.[source] ?? 0)) return;
    this.stored.write({ ...tally, [mode]: { ...tally[mode], [source]: wins } });
  }
}

function winsOf({ exports }: Cart, mode: Mode): number {
  return exports.recordOf(mode, 0);
}

function totalOf(tally: Tally | undefined, mode: Mode): number {
  return Object.values(tally?.[mode] ?? {}).reduce((total, wins) => total + wins, 0);
}

/** The source of wins that came with no tally is the block in which they were first seen. */
function sourceOf(block: Uint8Array): string {
  return `block ${block.subarray(CHECKSUM_FROM, CHECKSUM_TO).join(".")}`;
}

function isObject(data: unknown): boolean {
  return data?.constructor === Object;
}
