// Puts a log line together again that a terminal has wrapped.

/** A frame has at most 250 characters, and each of its rows may bring padding and a time stamp. */
const LONGEST_WRAPPED = 1000;
const MOST_ROWS = 20;
const LINE_ENDS = /[\r\n]+/;
/** As in `[2026-01-02 10:15:11.101] ` or `10:15:11.101 -> `. */
const TIME_STAMP = /^\[?[\d ./T-]{0,12}\d:\d\d:\d\d(?:[.,:]\d{1,6})?\]?(?: ?->|:)?[ \t]?/;
/** Wrong guesses that a file may cost. Each mended line earns one more, so only junk uses them up. */
const SPARE_GUESSES = 20_000;

export class Unwrapper {
  private spareGuesses = SPARE_GUESSES;

  constructor(private readonly text: string) {}

  /** Guesses at the line that begins with the `$` at `start`, until `check` gives something. */
  mend<Line>(start: number, check: (guess: string) => Line | undefined): Line | undefined {
    const { text } = this;
    if (this.spareGuesses <= 0) return undefined;
    const next = text.indexOf("$", start + 1);
    const rest = text.slice(start, Math.min(next < 0 ? Infinity : next, start + LONGEST_WRAPPED));
    const star = rest.indexOf("*");
    if (star < 0) return undefined;

    const wrong: string[] = [];
    for (const guess of guessesOf(rowsOf(rest, star))) {
      if (wrong.includes(guess)) continue;
      const line = check(guess);
      if (line) {
        this.spareGuesses += 1 - wrong.length;
        return line;
      }
      wrong.push(guess);
    }
    this.spareGuesses -= Math.max(1, wrong.length);
    return undefined;
  }
}

function rowsOf(rest: string, star: number): string[] {
  // The check itself may go on in the next row.
  const count = rest.slice(0, star).split(LINE_ENDS).length + 1;
  return rest.split(LINE_ENDS, count).filter(Boolean);
}

/** The likeliest comes first. A terminal may pad its rows, or drop a space at which it wraps. */
function* guessesOf(stamped: string[]): Generator<string> {
  if (stamped.length < 2 || stamped.length > MOST_ROWS) return;
  for (const rows of [stamped.map((row) => row.replace(TIME_STAMP, "")), stamped]) {
    const bare = rows.map((row) => row.trim());
    yield bare.join("");
    yield rows.join("");
    for (let gap = 1; gap < bare.length; gap++) {
      yield `${bare.slice(0, gap).join("")} ${bare.slice(gap).join("")}`;
    }
    yield bare.join(" ").replace(/\*(\w*) /, "*$1");
  }
}
