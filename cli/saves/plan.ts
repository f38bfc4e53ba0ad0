// Which erases and writes restore or forget saves. They keep the rules of firmware/journal.c, so
// that the board may start after any part of them, and each cart has its old save or its new one.
import { UserError } from "../../compiler/user-error.ts";
import type { PageChange } from "../../probe/save-pages.ts";
import { newestRecords, PAGE_BYTES, recordOf, type Save } from "../../sim/board/journal.ts";

const bytesOf = (save: Save): number => recordOf(save, 0).length;
const roomFor = (saves: readonly Save[]): number =>
  saves.reduce((sum, save) => sum + bytesOf(save), 0);
const isSame = (one: Save, other: Save): boolean => recordOf(one, 0).equals(recordOf(other, 0));

class Plan {
  readonly changes: PageChange[] = [];
  /** Each cart's newest, oldest first, as they are after the changes so far. */
  saves: (Save & { sequence: number })[];
  /** Where the page begins that does not have the newest record. */
  private spare: number;

  constructor(pages: Uint8Array) {
    const records = (this.saves = newestRecords(pages));
    this.spare = records.length && records.at(-1)!.at < PAGE_BYTES ? PAGE_BYTES : 0;
  }

  /**
   * Moves to the spare page, with this save as the newest. The copies of the others come first, with
   * numbers just below their own, so the page does not take over until it has them all.
   */
  turnPage(fresh: Save, leftOut: readonly number[] = []): void {
    const copies = this.saves
      .filter(({ cart }) => cart !== fresh.cart && !leftOut.includes(cart))
      .map((save) => ({ ...save, sequence: (save.sequence - 1) | 1 }));
    this.saves = [...copies, { ...fresh, sequence: ((this.saves.at(-1)?.sequence ?? 0) | 1) + 1 }];
    if (roomFor(this.saves) > PAGE_BYTES) {
      throw new UserError(
        `The saves would take ${roomFor(this.saves)} bytes, and the board has room for ` +
          `${PAGE_BYTES}. Nothing was changed.\n` +
          "Make room with: rdc-tetris saves --forget ID. It takes several ids at once, too.",
      );
    }
    let at = this.spare;
    this.eraseSpare();
    for (const save of this.saves) {
      const bytes = Uint8Array.from(recordOf(save, save.sequence));
      this.changes.push({ at, bytes });
      at += bytes.length;
    }
  }

  /** The other page is the spare one after this. */
  eraseSpare(): void {
    this.changes.push({ at: this.spare });
    this.spare ^= PAGE_BYTES;
  }
}

/** Carts that the backup lacks keep their saves. */
export function planRestore(pages: Uint8Array, backup: readonly Save[]): PageChange[] {
  const plan = new Plan(pages);
  const growthOf = (save: Save): number =>
    bytesOf(save) - roomFor(plan.saves.filter(({ cart }) => cart === save.cart));
  // Saves that shrink go first, as they may make the room that the others need.
  const changed = backup
    .filter((save) => !plan.saves.some((old) => isSame(old, save)))
    .sort((one, other) => growthOf(one) - growthOf(other));
  for (const save of changed) plan.turnPage(save);
  return plan.changes;
}

/** The pages must hold a save of each of these carts. */
export function planForgetting(pages: Uint8Array, carts: readonly number[]): PageChange[] {
  const plan = new Plan(pages);
  // An erase that is cut short may spare any record, and so bring back an older save. So those go
  // first, unless earlier firmware has left more saves than one page can hold.
  if (roomFor(plan.saves) <= PAGE_BYTES) plan.turnPage(plan.saves.at(-1)!);
  const kept = plan.saves.findLast(({ cart }) => !carts.includes(cart));
  if (kept) plan.turnPage(kept, carts);
  else plan.eraseSpare();
  plan.eraseSpare();
  return plan.changes;
}
