// Captures and other files, as people pass them on.
import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { describe, expect, test } from "vitest";
import { DEFAULT_BOARD } from "../../boards/index.ts";
import { firmwareFiles } from "../../compiler/link/files.ts";
import { crcOf, framesOf, frameText, isCapture } from "../../sim/console/script/frames.ts";
import { Unwrapper } from "../../sim/console/script/wrapped.ts";
import { notesOf, read, resultOfScript, SAMPLE } from "./support.ts";

const WRAPPED = readFileSync(new URL("../fixtures/capture-wrapped.log", import.meta.url), "utf8");
const hex = (value, digits) => value.toString(16).toUpperCase().padStart(digits, "0");
const sumOf = (text) => Buffer.from(text).reduce((sum, byte) => sum + byte) % 256;
const framesIn = (text) => [...framesOf(text)].map(({ kind, text }) => `${kind} ${text}`);

describe("a wrapped capture", () => {
  test("plays to its score", () => {
    expect(resultOfScript(WRAPPED).score).toBe(400);
  });

  test("is still refused if a row is lost or changed, at the line that the file has", () => {
    expect(() => read(WRAPPED.replace(/^5A02.*\r?\n/m, ""))).toThrow(/^line 5: .*damaged/);
    expect(() => read(WRAPPED.replace(/^5A02/m, "5A03"))).toThrow(/^line 6: .*damaged/);
    expect(notesOf(WRAPPED.slice(0, -1)).join()).toMatch(/damaged/);
  });

  const STAMP = "[2026-01-02 10:15:10.100] ";
  const wrap = (line, width) => line.match(new RegExp(`.{1,${width}}`, "g"));
  const TERMINALS = {
    plain: (line, width) => wrap(line, width),
    "with time stamps": (line, width) => wrap(STAMP + line, width),
    "with a stamp on each row": (line, width) =>
      wrap(line, width).map((r) => `10:15:10.100 -> ${r}`),
    trimmed: (line, width) => wrap(STAMP + line, width).map((row) => row.trim()),
    padded: (line, width) => wrap(STAMP + line, width).map((row) => row.padEnd(width)),
  };
  describe.each([
    ["G 1", (text) => hex(sumOf(text), 2)],
    ["G 2 00000000 BAE18B0F", (text) => hex(sumOf(text), 2)],
    ["G 3 00000000 BAE18B0F", (text) => hex(crcOf(text), 4)],
  ])("that begins with %s", (header, checkOf) => {
    const bodies = [header, `B ${"5244430206759A91".repeat(8)}`, "K 100 40", "S 700 100"];
    const lines = bodies.map((body, index) => `${hex(index, 2)} ${body}`);
    test.each(Object.entries(TERMINALS))("is read at any width, %s", (_, rowsOf) => {
      for (let width = 20; width <= 170; width++) {
        const text = lines
          .flatMap((line) => rowsOf(`$${line}*${checkOf(line)}`, width))
          .join("\r\n");
        expect([isCapture(text), framesIn(text)], text).toEqual([true, bodies]);
      }
    });
  });
});

describe("the work of unwrapping", () => {
  const wrapped = (line) => line.replace(/.{12}/g, "$&\n");
  const LINE = frameText(0, "B", "5244430206759A91".repeat(12));

  /** The line is 17 rows long, so each mending could take as many guesses. */
  function guessesFor(line, copies, check) {
    const unwrapper = new Unwrapper(line.repeat(copies));
    let [guesses, mended] = [0, 0];
    for (let copy = 0; copy < copies; copy++) {
      if (unwrapper.mend(copy * line.length, (guess) => ++guesses && check(guess))) mended++;
    }
    return { guesses, mended };
  }

  test("is one guess for each line of a long capture", () => {
    const work = guessesFor(wrapped(LINE), 30_000, (guess) => guess === LINE.trim());
    expect(work).toEqual({ guesses: 30_000, mended: 30_000 });
  });

  test("does not grow with a file of junk", () => {
    const [short, long] = [2000, 20_000].map((copies) =>
      guessesFor(wrapped(LINE), copies, () => false),
    );
    expect(long).toEqual(short);
  });

  test("still reaches a game after a thousand damaged lines", () => {
    const damaged = LINE.replace("5244", "5245").slice(-80).replace(/^/, "$$00 B \n");
    expect(resultOfScript(damaged.repeat(1000) + WRAPPED).score).toBe(400);
  });
});

test("colour codes make no difference to a script or a capture", () => {
  for (const text of [SAMPLE, WRAPPED]) {
    const coloured = text.replace(/\b[a-zK]+\b/g, "\x1b[1;32m$&\x1b[0m");
    expect(resultOfScript(coloured)).toEqual(resultOfScript(text));
  }
});

test.each([
  ["exported progress", '{\n  "kind": "rdc-tetris progress",\n  "version": 1, "values": {} }'],
  ["a PNG picture", PNG.sync.write(new PNG({ width: 4, height: 4 }))],
  ["a firmware image", readFileSync(firmwareFiles(DEFAULT_BOARD).bin)],
  ["a firmware image", readFileSync(firmwareFiles(DEFAULT_BOARD).elf)],
  ["a firmware image", ":020000040800F2\r\n"],
  ["a compiled cart", "\0asm\x01\0\0\0"],
  ["rich text", "{\\rtf1\\ansi mode classic}"],
  ["a ZIP archive", "PK\x03\x04\x14\0"],
  ["a web page", "<!DOCTYPE html><title>Tetris</title>"],
  ["JSON", '{ "score": 38 }'],
  ["this is a fumen", "v115@HhilEeR4glRpDeR4Atg0RpCezhJeAgH\n"],
  ["this is a fumen", "<https://fumen.zui.jp/?D115@HhilEeR4glRpDeR4Atg0RpCezhJeAgH>"],
  ['found "moed"', "# saved at 10:15:10\nmoed classic"],
  ['found "import"', 'import { fill } from "rdc-tetris/console";'],
  ["neither UTF-8 nor UTF-16", Buffer.from("mode classic", "utf16le")],
])("a file gets the words %j, and no advice about wiring", (words, file) => {
  expect(() => read(file)).toThrow(words);
  expect(() => read(file)).not.toThrow("wiring");
});
