// Lines and circles, painted as the fewest straight runs of pixels.
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "./contract";
import { fill } from "./hal";

/** Within this distance of the screen, a product of two lengths fits an i32. */
const FAR = 10_000;

/** A straight line, one pixel thick. Both ends are painted. */
export function line(x1: i32, y1: i32, x2: i32, y2: i32, colour: i32): void {
  // Halves cannot overflow.
  const halfWidth = abs((x2 >> 1) - (x1 >> 1));
  const halfHeight = abs((y2 >> 1) - (y1 >> 1));
  const isSteep =
    max(halfWidth, halfHeight) > FAR ? halfHeight > halfWidth : abs(y2 - y1) > abs(x2 - x1);
  if (isSteep)
    paintRuns(min(y1, y2), y1 < y2 ? x1 : x2, max(y1, y2), y1 < y2 ? x2 : x1, colour, true);
  else paintRuns(min(x1, x2), x1 < x2 ? y1 : y2, max(x1, x2), x1 < x2 ? y2 : y1, colour, false);
}

/** The line goes from `first` to `last` on its longer axis, and `from` and `to` on the other. */
function paintRuns(first: i32, from: i32, last: i32, to: i32, colour: i32, isSteep: bool): void {
  if (last < 0 || first >= SCREEN_HEIGHT) return;
  // An end that lies far off comes nearer, by a quarter of the line at a time.
  while (first < -FAR || last > FAR) {
    const along = (last >> 2) - (first >> 2);
    const across = (to >> 2) - (from >> 2);
    if (first < -last) {
      first += along;
      from += across;
    } else {
      last -= along;
      to -= across;
    }
  }
  const length = max(last - first, 1);
  const end = min(last + 1, SCREEN_HEIGHT);
  let runStart = max(first, 0);
  let runLevel = 0;
  for (let at = runStart; at <= end; at++) {
    const rise = ((at - first) * abs(to - from) + length / 2) / length;
    const level = to < from ? from - rise : from + rise;
    if (at > runStart && (level != runLevel || at == end)) {
      if (isSteep) fill(runLevel, runStart, 1, at - runStart, colour);
      else fill(runStart, runLevel, at - runStart, 1, colour);
      runStart = at;
    }
    runLevel = level;
  }
}

/** The outline of a circle around (x, y), one pixel thick. It is `2 * radius + 1` pixels wide. */
export function circle(x: i32, y: i32, radius: i32, colour: i32): void {
  paintRows(x, y, radius, colour, false);
}

/** The same circle, filled. */
export function disc(x: i32, y: i32, radius: i32, colour: i32): void {
  paintRows(x, y, radius, colour, true);
}

function paintRows(x: i32, y: i32, radius: i32, colour: i32, isFilled: bool): void {
  if (radius > FAR) abort("a circle's radius is over 10000");
  if (radius < 0 || x < -radius || x >= SCREEN_WIDTH + radius) return;
  if (y < -radius || y >= SCREEN_HEIGHT + radius) return;
  // How far a row reaches to each side. It shrinks from the middle row outwards.
  let reach = radius;
  for (let row = 0; row <= radius; row++) {
    let next = reach;
    while (next >= 0 && next * next + (row + 1) * (row + 1) > radius * radius + radius) next--;
    const gap = isFilled ? 0 : min(next + 1, reach);
    paintRow(x, y + row, reach, gap, colour);
    if (row) paintRow(x, y - row, reach, gap, colour);
    reach = next;
  }
}

/** The pixels that lie `gap` to `reach` away from x, on both sides. */
function paintRow(x: i32, y: i32, reach: i32, gap: i32, colour: i32): void {
  if (u32(y) >= u32(SCREEN_HEIGHT)) return;
  fill(x - reach, y, gap ? reach - gap + 1 : 2 * reach + 1, 1, colour);
  if (gap) fill(x + gap, y, reach - gap + 1, 1, colour);
}
