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

const DIGITS = "115@HhilEeR4glRpDeR4Atg0RpCezhJeAgH";
const LINK = `https://fumen.zui.jp/?v${DIGITS}`;

function pasted(text: string) {
  const cart = loadCart();
  cart.start(practiceFromFumen(text, cart, 1));
  return resultOf(cart);
}

test.each([
  `https://fumen.zui.jp/?D${DIGITS}`,
  `<${LINK}>`,
  `<https://example.org/#?d=v${DIGITS}>`,
  `"v${DIGITS}"`,
  `“v${DIGITS}”`,
  `\`v${DIGITS}\``,
  `**v${DIGITS}**`,
  `[this opener](${LINK})`,
  `[v115@HhilEe…](${LINK})`,
  `Try ${LINK}.`,
  `Have you seen v${DIGITS}? It is a perfect clear`,
  `v${DIGITS} is what I play, or else v115@vhAAgH`,
  `v${DIGITS.slice(0, 15)}\u200b${DIGITS.slice(15, 25)} ${DIGITS.slice(25)} and more`,
])("a fumen is found in %s", (text) => {
  const board = ["LLL.....SS", "LOO....SSZ", "JOO...IIII"];
  expect(bottom(pasted(text))).toEqual(board);
  expect(bottom(resultOfScript(`fumen ${text}`))).toEqual(board);
});

test("a fumen is found in a quoted mail, but words do not complete one that is cut short", () => {
  expect(bottom(pasted(`> See ${FUMEN.slice(0, 20)}\r\n> ${FUMEN.slice(20)}\r\nThanks`))).toEqual(
    ROWS,
  );
  expect(() => pasted(`${FUMEN.slice(0, 20)} is what I play these days`)).toThrow(/cut short/);
});

const quiz = (comment: string) =>
  encoder.encode([{ field: fieldOf(ROWS) }].map((page) => ({ ...page, comment })));
const dealt = ({ active, next }) => [active.piece, ...next.slice(0, 2)].join("");

test.each([
  "v115@HhilEeR4glRpDeR4Atg0RpCezhJeAgWXAFLDmClcJS?AVDEHBEooRB0oAVBT4zCA",
  ...["#Q=[](T)SZ", "#Q=[t](s)z", "#Q=[ ] ( T ) S Z", "#Q=[](T)SZ;x", "#Q=[](T)SZ good luck"].map(
    quiz,
  ),
])("the quiz %s deals T, S and Z, unless the script has pieces", (fumen) => {
  expect(dealt(pasted(fumen))).toBe("TSZ");
  expect(dealt(resultOfScript(`mode practice\nfumen ${fumen}`))).toBe("TSZ");
  expect(dealt(resultOfScript(`mode practice\nfumen ${fumen}\npieces O I L`))).toBe("OIL");
});

test.each(["#Q=[](T)7", "#Q=[](T)SXZ", "#Q=[](T) S X Z"])(
  "the quiz %s is not guessed at",
  (comment) => {
    const fumen = quiz(comment);
    expect(() => pasted(fumen)).toThrow(`a quiz that cannot be read, "${comment}"`);
    expect(() => read(`seed 2\nfumen ${fumen}`)).toThrow(/^line 2: the fumen has a quiz/);
    expect(dealt(resultOfScript(`mode practice\npieces O I L\nfumen ${fumen}`))).toBe("OIL");
  },
);

test("a huge fumen is refused unread, and much text after a small one does no harm", () => {
  expect(() => pasted(`v115@${"A".repeat(1e6)}`)).toThrow("more than 50000 letters");
  expect(bottom(pasted(`${FUMEN} ${"and so on ".repeat(1e5)}`))).toEqual(ROWS);
});
