// The cart's menu under a mouse or a finger. A click becomes presses, so that replays hold it too.
import { Input, Page, SCREEN_WIDTH } from "../contract.ts";
import type { LiveTetris } from "./live-tetris.ts";

/** True if the click changed a value, so that a second one is meant too. */
export function clickInMenu(live: LiveTetris, x: number, y: number): boolean {
  const { menuPage, menuRow, menuRowAt, menuRowHasValue } = live.cart.exports;
  const onTheLeft = x < SCREEN_WIDTH / 2;
  if (x < 0 || x >= SCREEN_WIDTH) return false;
  if (menuPage() === Page.Records) {
    live.tap(onTheLeft ? Input.Left : Input.Right);
    return true;
  }

  const row = menuRowAt(y);
  if (row < 0) return false;
  const away = row - menuRow();
  for (let left = Math.abs(away); left > 0; left--) live.tap(away > 0 ? Input.Cw : Input.Ccw);
  if (!menuRowHasValue()) {
    live.tap(Input.Hard);
    return false;
  }
  // The label is on the left, and a first click on it only points.
  if (!onTheLeft || !away) live.tap(onTheLeft ? Input.Left : Input.Right);
  return true;
}
