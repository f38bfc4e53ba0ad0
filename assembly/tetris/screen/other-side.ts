// The other side's board in the margin, beside the meter of the garbage that waits for the player.
import { Colour } from "rdc-tetris/console";
import { COLUMNS, ROWS } from "../contract";
import { incoming, waitingRows } from "../parts/attacks";
import { stack, STACK_ROWS } from "../parts/bot/stack";
import { needsPaint, paintRectangle } from "./boxes";
import { OTHER_BOTTOM, OTHER_CELL, OTHER_LEFT } from "./layout";

export function drawOtherSide(): void {
  const waiting = waitingRows(incoming);
  for (let height = 1; height <= ROWS; height++) {
    // The meter is column 0, and the board is the ten after it.
    const cells = (stack[STACK_ROWS - height] << 1) | i32(height <= waiting);
    if (!needsPaint(1, cells)) continue;
    const top = OTHER_BOTTOM - height * OTHER_CELL;
    for (let x = 0; x <= COLUMNS; x++) {
      let colour = x ? Colour.Panel : Colour.Background;
      if ((cells >> x) & 1) colour = x ? Colour.White : Colour.Red;
      paintRectangle(OTHER_LEFT + x * OTHER_CELL, top, OTHER_CELL, OTHER_CELL, colour);
    }
  }
}
