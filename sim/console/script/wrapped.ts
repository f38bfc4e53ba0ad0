// Puts a log line together again that a terminal has wrapped.

/** A frame has at most 250 characters, and each of its rows may bring padding and a time stamp. */
const LONGEST_WRAPPED = 1000;
const MOST_ROWS = 20;
/** As in `[2026-01-02 10:15:11.101] ` or `10:15:11.101 -> `. */
const TIME_STAMP = /^\[?[\d ./T-]{0,12}\d:\d\d:\d\d(?:[.,:]\d{1,6})?\]?(?: ?->|:)?[ \t]?/;

/** What the line that begins with the `$` at `start` may have been. Only its check can tell. */
export function unwrappings(text: string, start: number): string[] {
  const next = text.indexOf("$", start + 1);
  const rest = text.slice(start, Math.min(next < 0 ? Infinity : next, start + LONGEST_WRAPPED));
  const star = rest.indexOf("*");
  if (star < 0) return [];
  // The check itself may go on in the next row.
  const rowCount = rest.slice(0, star).split(/[\r\n]+/).length + 1;
  const rows = rest.split(/[\r\n]+/, rowCount).filter(Boolean);
  if (rows.length < 2 || rows.length > MOST_ROWS) return [];
  const unstamped = rows.map((row) => row.replace(TIME_STAMP, ""));
  return [...new Set([...joinings(unstamped), ...joinings(rows)])];
}

/** A terminal may pad its rows, or drop a space at which it wraps. */
function joinings(rows: string[]): string[] {
  const bare = rows.map((row) => row.trim());
  const withOneSpace = bare
    .slice(1)
    .map((_, gap) => `${bare.slice(0, gap + 1).join("")} ${bare.slice(gap + 1).join("")}`);
  const withAllSpaces = bare.join(" ").replace(/\*(\w*) /, "*$1");
  return [rows.join(""), bare.join(""), ...withOneSpace, withAllSpaces];
}
