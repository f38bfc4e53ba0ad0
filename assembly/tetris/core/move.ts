// Left and right, like Tetris_Move in C: one column for each press, and opposite presses cancel.
import { Input } from "rdc-tetris/console";
import { directionOf, input, isChord, LEFT, RIGHT } from "../input/inputs";
import { tryMove } from "./piece";

export function move(): void {
  if (!(input.pressed & (LEFT | RIGHT))) return;
  // Two fingers seldom land in the same millisecond, so the later one takes the first move back.
  const takesBack = isChord(Input.Button6 | Input.Button7);
  const columns = takesBack ? -input.lastShift : directionOf(input.pressed, LEFT, RIGHT);
  const moved = columns != 0 && tryMove(columns, 0);
  input.lastShift = moved && !takesBack ? columns : 0;
}
