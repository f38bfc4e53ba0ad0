// The picture is a row of boxes, always visited in the same order. Each remembers what it shows, so
// that it is painted only on a change, and paints all of its own pixels once, so that nothing
// flickers. A slice of drawing may end within a box; the next one goes on from there.
import { Colour, fill, Words } from "rdc-tetris/console";
import { ROWS } from "../contract";
import { MATCH_RULES, Rule } from "../declared/modes";
import { BUILT_RULES } from "../declared/tables";
import { pending } from "../report";

/** A mode with any of these shows the panel at times. */
export const PANEL_RULES = Rule.Panels | Rule.Timed | Rule.Linked;
/** One too many traps, in the simulator too. */
const MAX_BOXES =
  34 + (BUILT_RULES & MATCH_RULES ? ROWS : 0) + (BUILT_RULES & PANEL_RULES ? 18 : 0);
/** Odd, and with its bits well mixed. */
const SCRAMBLE = 0x9e3779b1;
/** The work of starting a stroke, as so many pixels on the wire. */
const STROKE_PIXELS = 28;

const remembered = changetype<Words>(memory.data(MAX_BOXES * 4, 4));

@unmanaged
class Slice {
  pixelsLeft: i32;
  /** How many boxes lie before the next. The present one is the last of those. */
  next: i32;
  /** As `next` was for a box that has been begun and not finished, or 0. */
  unfinished: i32;
  /** Of the present box: the strokes painted, and how many of them are still to be passed over. */
  strokesDone: i32;
  strokesToSkip: i32;
  /** Where `claim`'s strokes begin. */
  first: i32;
}
export const slice = changetype<Slice>(memory.data(offsetof<Slice>(), 4));

/**
 * Visits the next box, and says whether it is to be painted now. `look` is never 0. To save RAM the
 * two are remembered as one word, which changes whenever one of them does.
 */
export function needsPaint(look: i32, value: i32): bool {
  const box = slice.next++;
  if (box >= MAX_BOXES) unreachable();
  if (slice.pixelsLeft <= 0) return false;
  const content = look + value * SCRAMBLE;
  if (remembered[box] != content) {
    if (slice.unfinished) remembered[slice.unfinished - 1] = 0;
    remembered[box] = content;
    slice.strokesDone = 0;
  } else if (slice.unfinished != slice.next) {
    return false;
  }
  slice.unfinished = 0;
  slice.strokesToSkip = slice.strokesDone;
  return true;
}

/** True if the boxes from here on lay otherwise before. They are then forgotten. */
export function beginLayout(layout: i32): bool {
  if (!needsPaint(-1, layout)) return false;
  remembered.clear(slice.next, MAX_BOXES - slice.next);
  return true;
}

export function forgetScreen(): void {
  remembered[0] = pending.partsDrawn = 0;
}

export function isScreenForgotten(): bool {
  return !remembered[0];
}

/** How many of a box's next strokes to paint in this slice, from `slice.first` on. */
export function claim(strokes: i32, pixelsEach: i32): i32 {
  slice.first = min(slice.strokesToSkip, strokes);
  slice.strokesToSkip -= slice.first;
  const left = strokes - slice.first;
  const now = slice.pixelsLeft > 0 ? min(left, slice.pixelsLeft / pixelsEach + 1) : 0;
  if (now) slice.pixelsLeft -= now * pixelsEach + STROKE_PIXELS;
  if (now < left) slice.unfinished = slice.next;
  slice.strokesDone += now;
  return now;
}

/** A rectangle of the present box. It may be empty. */
export function paintRectangle(x: i32, y: i32, width: i32, height: i32, colour: Colour): void {
  if (!width || !height) return;
  const rows = claim(height, width);
  if (rows) fill(x, y + slice.first, width, rows, colour);
}
