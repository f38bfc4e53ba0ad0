// The cart's menu under a mouse or a finger. A click becomes presses, so that replays hold it too.
import { Input, Page, SCREEN_HEIGHT, SCREEN_WIDTH } from "../contract.ts";
import type { LiveTetris } from "./live-tetris.ts";
import { rowsInSight, selectRow, settingsInMenu } from "./menu-rows.ts";

/** A swipe of one row's height moves the list by one row. */
const PIXELS_PER_ROW = SCREEN_HEIGHT / 10;

export class MenuPointer {
  /** What has been scrolled, but makes no whole row yet. */
  private pixels = 0;

  constructor(private readonly live: LiveTetris) {}

  get canScroll(): boolean {
    return this.live.cart.exports.menuPage() === Page.Settings;
  }

  /** True if the click changed a value, so that a second one is meant too. */
  click(x: number, y: number): boolean {
    const { live } = this;
    const { menuPage, menuRow, menuRowAt, menuRowHasValue } = live.cart.exports;
    const onTheLeft = x < SCREEN_WIDTH / 2;
    if (x < 0 || x >= SCREEN_WIDTH) return false;
    if (menuPage() === Page.Records) {
      live.tap(onTheLeft ? Input.Left : Input.Right);
      return true;
    }

    const row = menuRowAt(y);
    if (row < 0) return false;
    const wasSelected = row === menuRow();
    selectRow(live, row);
    if (!menuRowHasValue()) {
      live.tap(Input.Hard);
      return false;
    }
    // The label is on the left, and a first click on it only points.
    if (!onTheLeft || wasSelected) live.tap(onTheLeft ? Input.Left : Input.Right);
    return true;
  }

  /** The list follows the selection, so this selects a row beyond its edge. It stops at the ends. */
  scroll(pixels: number): void {
    const rows = Math.trunc((this.pixels + pixels) / PIXELS_PER_ROW);
    this.pixels += pixels - rows * PIXELS_PER_ROW;
    const { first, last } = rowsInSight(this.live);
    const row =
      rows > 0
        ? Math.min(last + rows, settingsInMenu(this.live).length + 1)
        : Math.max(first + rows, 0);
    if (row < first || row > last) selectRow(this.live, row);
  }
}
