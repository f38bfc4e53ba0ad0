// The console's own pictures, packed as firmware/fonts.c unpacks them.
import { Colour } from "../../assembly/console/contract.ts";
import { LARGE_FONT } from "../../assembly/console/art/large-font.ts";
import { PALETTE_565 } from "../../assembly/console/art/palette.ts";
import { CELL_RIM, PATTERNS } from "../../assembly/console/art/patterns.ts";
import type { Sheet } from "../../assembly/console/art/sheet.ts";
import { SMALL_FONT } from "../../assembly/console/art/small-font.ts";
import { header, hex, list, type Macros } from "./c-text.ts";

/** A run is one byte: which of the font's distinct rows, and how many times. */
const MAX_RUN = 4;
/** A glyph is found by skipping runs from the start of its group. */
const GLYPHS_PER_GROUP = 8;
const SMALL_INKED_COLUMNS = 3;

/** A sheet's row as the firmware paints it, with the leftmost pixel in the highest bit. */
export function leftmostHighest(row: number): number {
  return parseInt([...row.toString(2).padStart(8, "0")].reverse().join(""), 2);
}

function sizeMacros(name: string, { width, height, pictures }: Sheet): Macros {
  return {
    [`${name}_WIDTH`]: width,
    [`${name}_HEIGHT`]: height,
    [`${name}_COUNT`]: pictures.length,
  };
}

function largeFontMacros({ height, pictures }: Sheet): Macros {
  const isInked = Array.from({ length: height }, (_, y) => pictures.some((rows) => rows[y] !== 0));
  const [top, bottom] = [isInked.indexOf(true), isInked.lastIndexOf(true) + 1];
  const distinct = [...new Set(pictures.flat())];
  const runs: number[] = [];
  const groupStarts: number[] = [];
  pictures.forEach((rows, index) => {
    if (index % GLYPHS_PER_GROUP === 0) groupStarts.push(runs.length);
    for (let y = top, length; y < bottom; y += length) {
      length = 1;
      while (length < MAX_RUN && y + length < bottom && rows[y + length] === rows[y]) length++;
      runs.push(distinct.indexOf(rows[y]) * MAX_RUN + length - 1);
    }
  });
  return {
    LARGE_FONT_TOP: top,
    LARGE_FONT_INKED_ROWS: bottom - top,
    LARGE_FONT_MAX_RUN: MAX_RUN,
    LARGE_FONT_GROUP: GLYPHS_PER_GROUP,
    LARGE_FONT_ROWS: list(distinct.map(leftmostHighest).map(hex)),
    LARGE_FONT_RUNS: list(runs.map(hex)),
    LARGE_FONT_GROUP_STARTS: list(groupStarts),
  };
}

/** A glyph is one half-word, with its top row lowest. */
function smallFontMacros({ pictures }: Sheet): Macros {
  const glyphs = pictures.map((rows) =>
    rows.reduceRight(
      (bits, row) =>
        (bits << SMALL_INKED_COLUMNS) | (leftmostHighest(row) >> (8 - SMALL_INKED_COLUMNS)),
      0,
    ),
  );
  return {
    SMALL_FONT_INKED_COLUMNS: SMALL_INKED_COLUMNS,
    SMALL_FONT_GLYPHS: list(glyphs.map(hex)),
  };
}

export function artHeader(): string {
  return header("assembly/console/art/", {
    CELL_RIM,
    PATTERN_SIZE: PATTERNS.height,
    MESSAGE_PAPER: hex(PALETTE_565[Colour.Panel]),
    MESSAGE_INK: hex(PALETTE_565[Colour.White]),
    ...sizeMacros("LARGE_FONT", LARGE_FONT),
    ...largeFontMacros(LARGE_FONT),
    ...sizeMacros("SMALL_FONT", SMALL_FONT),
    ...smallFontMacros(SMALL_FONT),
  });
}
