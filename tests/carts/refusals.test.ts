import { expect, test } from "vitest";
import { DEFAULT_BOARD } from "../../boards/index.ts";
import { UserError } from "../../compiler/user-error.ts";
import { prepareCart } from "../../cli/carts.ts";
import { cartWith, folder, marked, write } from "./support.ts";

const DRAW = "export function draw(): void {}\n";
const stepping = (body: string, before = "") =>
  `${before}\n${DRAW}export function step(inputs: i32): i32 {\n  let x = inputs + 1;\n  ${body}\n  return x;\n}\n`;
const table = (bytes: number) =>
  Array.from({ length: bytes }, (_, n) => (n * n * 31 + (n >> 3)) % 251);
/** Each statement needs the one before, which is the optimiser's worst case. */
const chain = (count: number) => {
  const links = Array.from(
    { length: count },
    (_, n) => `x = rotl(x, 3) * ${n * 7919 + 1e8} + inputs;`,
  );
  return stepping(links.join(" ")).replace("+ 1;", "+ 1; // here");
};

async function refusalOf(dir: string) {
  const work = async () => (await prepareCart(dir)).imageFor(DEFAULT_BOARD);
  const error = await work().then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(UserError);
  return error.message;
}

test.each([
  [
    "an import",
    stepping("beep(x); // here", "declare function beep(x: i32): void;"),
    /index.beep.*hal.fill/,
  ],
  [
    "an imported value",
    stepping("x += most; // here", "declare const most: i32;"),
    /index.most.*Take it out/,
  ],
  [
    "more RAM than a Wasm page",
    stepping("x = load<u8>(big + x);", "const big = memory.data(100_000); // here"),
    /too much RAM/,
  ],
  [
    "a block that is too short",
    stepping(
      "",
      "export function block(): usize { return memory.data(4); } // here\nexport function blockBytes(): i32 { return 328; }",
    ),
    /memory.data\(328\).*blockBytes/,
  ],
  [
    "a block without its size",
    stepping(
      "x = load<u8>(memory.data(400) + x);",
      "export function block(): usize { return memory.data(4); } // here",
    ),
    /Add this line.*\nexport function blockBytes\(\): i32 \{ return 4; \}/,
  ],
  [
    "a block of an odd size",
    stepping(
      "",
      "export function block(): usize { return memory.data(8); }\nexport function blockBytes(): i32 { return 6; } // here",
    ),
    /multiple of 4/,
  ],
  [
    "too much RAM",
    stepping(
      "x = load<u8>(big + x);",
      "const small = memory.data(9);\nconst big = memory.data(9000); // here",
    ),
    /too much RAM.*smaller.*9000/,
  ],
  [
    "too much RAM inside a function",
    stepping("x = load<u8>(memory.data(9000) + x); // here"),
    /9000/,
  ],
  [
    "too long an array",
    stepping("x = big[x];", `const big: i32[] = [${table(2500)}]; // here`),
    /too much RAM/,
  ],
  [
    "too much heap before the first step",
    stepping("x = big[x];", "const big = new StaticArray<i32>(5000); // here"),
    /out of memory.*smaller/,
  ],
  ["too much flash", chain(2000), /too much flash/],
  [
    "a step with too many parameters",
    `${DRAW}export function step(a: i32, b: i32): void {} // here\n`,
    /step\(inputs: i32\): i32/,
  ],
  [
    "a score that is no function",
    stepping("", "export const score = 1; // here"),
    /function score\(\): i32/,
  ],
])("%s is refused with its line and a remedy", async (_, source, remedy) => {
  const message = await refusalOf(cartWith("refused", source));
  expect(message.split(": ")[0]).toBe(marked(source, "here"));
  expect(message).toMatch(remedy);
});

test.each([
  [
    stepping(
      "beep(x); // first\nx += <i32>Date.now(); // second",
      "declare function beep(x: i32): void;",
    ) + "export const score = 1; // third\n",
    ["third", "first", "second"],
  ],
  [
    stepping("x *= most; // first\nx ^= least; // second", "declare const most: i32, least: i32;"),
    ["first", "second"],
  ],
])("all that is refused is listed at once: %#", async (source, marks) => {
  const lines = (await refusalOf(cartWith("refused", source))).split("\n");
  expect(lines.map((line) => line.split(": ")[0])).toEqual(marks.map((it) => marked(source, it)));
});

test("a line in another file, a compiler's error and a missing export are named too", async () => {
  write("parts/maths/half.ts", "\nexport function half(x: i32): i32 { return <i32>Date.now(); }");
  const parts = stepping("x = half(x);", 'import { half } from "./maths/half";');
  expect(await refusalOf(cartWith("parts", parts))).toMatch(
    /^maths\/half.ts:2: the chip has no clock/,
  );
  expect(await refusalOf(cartWith("typo", stepping("x = y;")))).toMatch(/'y'.* in index.ts:5:7/s);
  expect(await refusalOf(cartWith("bare", DRAW))).toMatch(
    /^index.ts: a cart needs "export function step/,
  );
  expect(await refusalOf(folder)).toMatch(/not a folder with an index.ts/);
});

test.each([
  ["{", /^art.json: /],
  ['{"colours": []}', /not "colours"/],
  ['{"palette": ["red"]}', /colour 0 must be like "#ff8000"/],
  ['{"palette": {"32": "#000000"}}', /"32" is neither a number below 32 nor one of Empty/],
  ['{"patterns": {"Solid": ["#####"]}}', /pattern Solid must be a list of 5 rows/],
])("the art %s is refused", async (art, message) => {
  write("art/art.json", art);
  expect(await refusalOf(cartWith("art", stepping("")))).toMatch(message);
});
