import { decoder, encoder, Field } from "tetris-fumen";
import { expect, test } from "vitest";
import { Input } from "../../sim/tetris/contract.ts";
import { UserError } from "../../compiler/user-error.ts";
import { fumenOf, practiceFromFumen } from "../../sim/tetris/fumen.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { read, resultOfScript } from "./support.ts";

const ROWS = ["L........I", "LSS.TTT..I", "LLSS.TOOZI", "XXXXX.OOJJ"];
const fieldOf = (rows: string[]) => Field.create(rows.join("").replaceAll(".", "_"));
const FUMEN = encoder.encode([{ field: fieldOf(ROWS) }, { field: fieldOf(["XXXXXXXXX."]) }]);
const bottom = ({ board }) => board.filter((row) => /[^.]/.test(row));

test("a known fumen gives its board", () => {
  expect(bottom(resultOfScript("fumen v115@9gF8DeF8DeF8DeF8NeAgH"))).toEqual(
    Array(4).fill("XXXXXX...."),
  );
  expect(bottom(resultOfScript("fumen v115@vhAAgH"))).toEqual([]);
});

test.each([
  FUMEN,
  `${FUMEN}   # a comment`,
  `${FUMEN.slice(0, 20)} ${FUMEN.slice(20)}`,
  `https://example.org/?${FUMEN.replace("v", "m")}#english.js`,
  `https://example.org/viewer/#?d=${encodeURIComponent(FUMEN)}&page=2`,
])("the line `fumen %s` sets the board from the first page", (text) => {
  expect(bottom(resultOfScript(`FUMEN ${text}`))).toEqual(ROWS);
});

test.each([
  ["fumen hello", /^line 1: the fumen must have "v115@"/],
  ["fumen v115@", /^line 1: the fumen is damaged/],
  [`fumen ${FUMEN.slice(0, 20)}`, /^line 1: the fumen is damaged or cut short/],
  [`fumen ${FUMEN.toLowerCase()}`, /letter case/],
  [`fumen ${FUMEN.toUpperCase()}`, /letter case/],
  [`fumen ${FUMEN.replace("@", "@!")}`, /damaged/],
  [`fumen ${encoder.encode([{ field: fieldOf(Array(21).fill("X.........")) }])}`, /has 21 rows/],
  [`fumen ${FUMEN}\nrow XXXXXXXXX.`, /^line 2: "fumen" gives the whole board/],
  [`fumen ${FUMEN}\nfumen ${FUMEN}`, /^line 2: "fumen" was already given/],
])("bad fumen %# gets a clear error", (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test("a position goes out as a fumen, and comes back in Practice with its pieces", () => {
  const cart = loadCart();
  cart.start(read(`mode marathon\nfumen ${FUMEN}\npieces T I O S`).block);
  cart.step(Input.Hold);
  const fumen = fumenOf(cart);
  const [page] = decoder.decode(fumen);
  expect(page.field.str()).toBe(fieldOf(ROWS).str());
  expect(page.comment).toBe("#Q=[T](I)OS");

  cart.start(practiceFromFumen(`\n${fumen}\n`, loadCart(), -5));
  const result = resultOf(cart);
  expect(result).toMatchObject({ mode: "practice", active: { piece: "T" }, next: ["I", "O"] });
  expect(bottom(result)).toEqual(ROWS);
  expect(() => practiceFromFumen("v115@A", cart, 1)).toThrow(UserError);
});
