// Reads the first page of a fumen, the notation in which players share positions.
import { decoder, encoder, type Page } from "tetris-fumen";
import { COLUMNS, ROWS } from "../../assembly/tetris/contract.ts";
import { UserError } from "../../compiler/user-error.ts";
import { findFumen } from "./fumen-text.ts";

/** Thousands of pages. The library takes half a minute over a million. */
const MOST_DIGITS = 50_000;
const FUMEN_ROWS = 23;
/** After a page's field come its piece and flags, and before them may stand a count of repeats. */
const AFTER_FIELD = 4;
const DAMAGED = "is damaged or cut short: copy all of it, and keep its letter case";

export interface FumenPage {
  /** Top to bottom, as a script's `row` lines write them. */
  rows: string[];
  comment: string;
}

/** Takes any text with a fumen in it. A UserError's message follows the words "the fumen". */
export function firstPageOf(text: string): FumenPage {
  const found = findFumen(text);
  if (!found) throw new UserError('must have "v115@" in it, and this has not');
  const endings = found.endings.filter(({ length }) => length <= MOST_DIGITS);
  if (!endings.length) throw new UserError(`has more than ${MOST_DIGITS} letters`);
  let page: Page | undefined;
  for (const digits of endings) page ??= decoded(found.version, digits);
  if (!page) throw new UserError(DAMAGED);

  const rowAt = (y: number): string =>
    Array.from({ length: COLUMNS }, (_, x) => page.field.at(x, y).replace("_", ".")).join("");
  const rows = Array.from({ length: FUMEN_ROWS }, (_, y) => rowAt(y));
  const height = rows.findLastIndex((row) => /[^.]/.test(row)) + 1;
  if (height > ROWS) throw new UserError(`has ${height} rows, and the board has only ${ROWS}`);
  return { rows: rows.slice(0, height).reverse(), comment: page.comment };
}

function decoded(version: string, digits: string): Page | undefined {
  try {
    const [page] = decoder.decode(`v${version}@${digits}`);
    // The library reads some damage as a field, but such a one is not written the same way again.
    const again = encoder.encode([{ field: page.field }]).replace(/^v115@|\?/g, "");
    return version !== "115" || digits.startsWith(again.slice(0, -AFTER_FIELD)) ? page : undefined;
  } catch {
    return undefined;
  }
}
