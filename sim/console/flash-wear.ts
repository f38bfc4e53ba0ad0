import { ERASE_BURST, ERASE_INTERVAL_MS } from "../../assembly/console/contract.ts";

/** The save pages and their records are described in docs/internals/firmware.md. */
const PAGE_BYTES = 1024;
const RECORD_OVERHEAD_BYTES = 20;

const NOTE =
  "The cart saves too often. To spare its flash, a board would wait up to a minute to store a save. " +
  "Change a stored field, or report Save, only when there is something worth keeping.";

/** Follows the erases that a cart's saves would cost a board, and tells once of meeting the limit. */
export class FlashWear {
  private hasTold = false;
  private stored: Uint8Array = new Uint8Array();
  private pageUsed = 0;
  /** Each erase puts this off by an interval. */
  private recoveredAtMs = 0;

  constructor(private readonly tell: (note: string) => void) {}

  addSave(block: Uint8Array, nowMs: number): void {
    if (this.hasTold || block.every((byte, at) => byte === this.stored[at])) return;
    this.stored = block;
    const words = Math.ceil((block.findLastIndex((byte) => byte !== 0) + 1) / 4);
    const recordBytes = RECORD_OVERHEAD_BYTES + 4 * words;
    this.pageUsed += recordBytes;
    if (this.pageUsed <= PAGE_BYTES) return;

    this.pageUsed = recordBytes;
    this.recoveredAtMs = Math.max(this.recoveredAtMs, nowMs) + ERASE_INTERVAL_MS;
    this.hasTold = this.recoveredAtMs - nowMs > ERASE_BURST * ERASE_INTERVAL_MS;
    if (this.hasTold) this.tell(NOTE);
  }
}
