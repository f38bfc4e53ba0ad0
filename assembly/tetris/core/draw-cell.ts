// One cell, like Tetris_DrawCell in C: a 5x5 block in a square of 7x7 pixels. The console's `cell`
// sends only the block to the TFT, because the rim around it never changes.
import { cell, Pattern } from "rdc-tetris/console";
import { Piece } from "../declared/pieces";
import { Setting } from "../declared/settings";
import { pieceRow } from "../declared/tables";
import { settings } from "../settings";

/** Added to a piece's number, it asks for an outline. */
export const GHOST = 32;

/** (x, y) is the square's corner, in pixels. */
export function drawCell(x: i32, y: i32, look: i32): void {
  let pattern = Pattern.Solid;
  if (look >= GHOST) pattern = Pattern.Outline;
  // The console numbers its colour-blind patterns like the usual seven pieces.
  else if (settings[Setting.Patterns] && look <= Piece.L) pattern = look;
  cell(x, y, pieceRow(<u32>look % GHOST).colour, pattern);
}
