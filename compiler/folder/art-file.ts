// A cart's own palette and patterns, from the art.json beside its index.ts.
import { Colour, MAX_COLOURS, MAX_PATTERNS, Pattern } from "../../assembly/console/contract.ts";
import { type Art, DEFAULT_ART } from "../../assembly/console/art/art.ts";
import { PATTERNS } from "../../assembly/console/art/patterns.ts";
import { readSheet } from "../../assembly/console/art/sheet.ts";
import { refuse } from "../problems.ts";
import { jsonIn } from "./json-file.ts";

export const ART_FILE = "art.json";

function fail(cause: string): never {
  refuse(ART_FILE, cause);
}

export function artOf(folder: string): Art {
  const { palette = {}, patterns = {}, ...rest } = jsonIn(folder, ART_FILE);
  const [stray] = Object.keys(rest);
  if (stray) fail(`it may hold "palette" and "patterns", but not ${JSON.stringify(stray)}`);
  return {
    palette: overlay(DEFAULT_ART.palette, palette, Colour, MAX_COLOURS, colourOf),
    patterns: overlay(DEFAULT_ART.patterns, patterns, Pattern, MAX_PATTERNS, patternOf),
  };
}

/** Each key is a member's name or a number, so a plain list counts from 0. A gap gets the first. */
function overlay<T>(
  defaults: readonly T[],
  given: unknown,
  members: Record<string, string | number>,
  limit: number,
  read: (value: unknown, key: string) => T,
): T[] {
  const items = [...defaults];
  for (const [key, value] of Object.entries(given ?? {})) {
    const index = Number(/^\d+$/.test(key) ? key : members[key]);
    if (!(index < limit)) {
      const names = Object.keys(members).filter((name) => isNaN(+name));
      fail(
        `${JSON.stringify(key)} is neither a number below ${limit} nor one of ${names.join(", ")}`,
      );
    }
    items[index] = read(value, key);
  }
  return Array.from(items, (item) => item ?? items[0]);
}

function colourOf(value: unknown, key: string): number {
  if (typeof value === "string" && /^#[0-9a-f]{6}$/i.test(value)) return +`0x${value.slice(1)}`;
  return fail(`colour ${key} must be like "#ff8000", but is ${JSON.stringify(value)}`);
}

function patternOf(rows: unknown, key: string): readonly number[] {
  const { width, height } = PATTERNS;
  const drawing = Array.isArray(rows) ? rows.join("\n") : "";
  if (!new RegExp(`^([#.]{${width}}\n){${height}}$`).test(`${drawing}\n`)) {
    fail(`pattern ${key} must be a list of ${height} rows like "#...#"`);
  }
  return readSheet(PATTERNS, 0, drawing).pictures[0];
}
