// Reads the first page of a fumen, the notation in which players share positions.
import { decoder, encoder, type Page } from "tetris-fumen";
import { COLUMNS, ROWS } from "../../assembly/tetris/contract.ts";
import { UserError } from "../../compiler/user-error.ts";

const FUMEN = /[vmd](11[05])@([A-Za-z0-9+/?]*)(?:$|[&#])/;
const FUMEN_ROWS = 23;
/** After a page's field come its piece and flags, and before them may stand a count of repeats. */
const AFTER_FIELD = 4;
const DAMAGED = "is damaged or cut short: copy all of it, and keep its letter case";

export interface FumenPage {
  /** Top to bottom, as a script's `row` lines write them. */
  rows: string[];
  comment: string;
}

/** Takes a fumen or a link with one. A UserError's message follows the words "the fumen". */
export function firstPageOf(text: string): FumenPage {
  const plain = text
    .replace(/\s/g, "")
    .replace(/%[2-7][0-9a-f]/gi, (code) => decodeURIComponent(code));
  const [, version, digits] = FUMEN.exec(plain) ?? [];
  if (!/11[05]@/.test(plain)) throw new UserError('must have "v115@" in it, and this has not');
  const page = digits && decoded(version, digits.replaceAll("?", ""));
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
