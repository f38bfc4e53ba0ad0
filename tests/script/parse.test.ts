import { describe, expect, test } from "vitest";
import { Input, MAX_SCRIPTED_PIECES } from "../../sim/tetris/contract.ts";
import { Random } from "../../sim/console/random.ts";
import { MAX_SCRIPT_BYTES } from "../../sim/console/script/limits.ts";
import { writeScript } from "../../sim/console/script/write.ts";
import { UserError } from "../../compiler/user-error.ts";
import { notesOf, read, resultOfScript, SAMPLE } from "./support.ts";

describe("a script", () => {
  test("sets up a position and plays it", () => {
    expect(resultOfScript(SAMPLE)).toEqual({
      mode: "marathon",
      state: "falling",
      won: false,
      score: 2,
      lines: 0,
      level: 3,
      playedMs: 2000,
      pieces: 1,
      finesse: 0,
      active: {
        piece: "T",
        rotation: 0,
        cells: [
          [4, 1],
          [3, 2],
          [4, 2],
          [5, 2],
        ],
      },
      hold: null,
      next: ["I", "O"],
      board: [
        ...Array(16).fill(".........."),
        "...T......",
        "...TT.....",
        "...T......",
        "XXXX..XXXX",
      ],
    });
  });

  test("with no lines is Classic with seed 1, before its first step", () => {
    expect(resultOfScript("")).toMatchObject({ mode: "classic", state: "falling", playedMs: 0 });
    expect(read("").block).toEqual(read("seed 1").block);
    expect(read("").block).not.toEqual(read("seed 2").block);
  });

  test("counts `at 0` as step 1, and ends with its last event", () => {
    expect(read("at 0 press button6\nat 1 press cw\nat 9 release cw")).toMatchObject({
      changes: [
        { at: 1, inputs: Input.Button6 | Input.Cw },
        { at: 9, inputs: Input.Button6 },
      ],
      end: 9,
    });
  });

  test("runs the step of its `end`", () => {
    expect(resultOfScript("pieces O\nat 699 end").active!.cells[0]).toEqual([4, 0]);
    expect(resultOfScript("pieces O\nat 700 end").active!.cells[0]).toEqual([4, 1]);
  });

  test("keeps its mode and level over a restart, but not its position", () => {
    const result = resultOfScript(SAMPLE.replace("2000 end", "2000 press retry"));
    expect(result).toMatchObject({ mode: "marathon", level: 3, score: 0, playedMs: 0 });
    expect(result.board.join("")).toMatch(/^\.+$/);
  });

  test("gets a note for a press that changes nothing", () => {
    expect(read("at 5 press left\nat 9 press left")).toMatchObject({
      changes: [{ at: 5, inputs: Input.Left }],
      notes: ["line 2: left is pressed already, so this does nothing"],
    });
  });

  test("that was written from a replay reads back as the same replay", () => {
    const { block, changes, end } = read(SAMPLE);
    const text = writeScript({ block, changes, end }, "a title\nat 5 end");
    expect(read(text)).toMatchObject({ block, changes, end });
  });

  test("moves the sticks, closes the limit switches and receives bytes, also written back", () => {
    const script = read(String.raw`at 5 sticks -100 0 +7 100
      at 5 receive "a #é\"\n\x00" 0D0a ff # not "this"
      at 6 press limit-right`);
    const expected = {
      events: [
        {
          at: 5,
          sticks: [-100, 0, 7, 100],
          bytes: [0x61, 0x20, 0x23, 0xc3, 0xa9, 0x22, 10, 0, 13, 10, 255],
        },
      ],
      changes: [{ at: 6, inputs: Input.LimitRight }],
    };
    expect(script).toMatchObject(expected);
    expect(read(writeScript(script, ""))).toMatchObject(expected);
    expect(read('at 1 receive "$00 G 1*18"').events).toHaveLength(1);
  });

  test("tells a cart of the sticks once in a step, and only if they have moved", () => {
    const moves = ["1 sticks 0 0 0 0", "2 sticks 9 0 0 0", "2 sticks 5 0 0 0", "3 sticks 5 0 0 0"];
    const { events } = read(moves.map((move) => `at ${move}`).join("\n"));
    expect(events!.filter(({ sticks }) => sticks)).toEqual([{ at: 2, sticks: [5, 0, 0, 0] }]);
  });

  test("that is empty gets a note", () => {
    for (const text of ["", "\ufeff\r\n", "# nothing"]) expect(notesOf(text)[0]).toMatch(/empty/);
  });

  test("that was downloaded and then cut short says what it states and what it ends on", () => {
    const text = writeScript(read(SAMPLE), "marathon, score 2, rows 0");
    expect(notesOf(text)).toEqual([]);
    expect(notesOf(text.slice(0, text.indexOf("at 200")))).toEqual([
      expect.stringMatching(/no "end" line/),
      expect.stringMatching(/states a score of 2, but it ends on 0/),
    ]);
    expect(notesOf(text.slice(0, text.indexOf("hard") + 2))).toEqual([
      expect.stringMatching(/cut short/),
      expect.stringMatching(/found "ha"; that line is left out/),
      expect.stringMatching(/states a score of 2, but it ends on 0/),
    ]);
    expect(() => read(`${text}at 3000 end`)).toThrow("already ended");
  });

  test.each<[string, (text: string) => string | Buffer]>([
    ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["CR alone", (text) => text.replaceAll("\n", "\r")],
    ["a byte-order mark", (text) => `\ufeff${text.slice(text.indexOf("mode"))}`],
    ["tabs", (text) => text.replaceAll(" ", "\t")],
    ["no-break spaces", (text) => text.replaceAll(" ", "\u00a0")],
    ["capitals", (text) => text.toUpperCase()],
    ["small letters", (text) => text.toLowerCase()],
    ["blank lines and stray spaces", (text) => text.replaceAll("\n", "  \n\n \t\n  ")],
    ["no last line end", (text) => text.trimEnd()],
    ["UTF-16, as PowerShell writes it", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
    ["big-endian UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
  ])("means the same with %s", (_, vary) => {
    expect(resultOfScript(vary(SAMPLE))).toEqual(resultOfScript(SAMPLE));
  });
});

describe("a wrong script", () => {
  test.each([
    ["moed classic", /^line 1: expected a keyword \(mode, .*at, expect\), but found "moed"/],
    ["constructor 1", /^line 1: expected a keyword/],
    ["\n\nmode zen", /^line 3: expected a mode \(classic, .*five, .*\), but found "zen"/],
    ["mode", /^line 1: expected a mode .* after "mode"/],
    ["mode five\nmode five", /^line 2: "mode" was already given on line 1/],
    ["mode five now", /^line 1: unexpected "now"/],
    ["seed 1.5", /^line 1: expected a seed, a whole number from 0 to 4294967295/],
    ["seed 4294967296", /^line 1: expected a seed/],
    ["level 2", /^line 1: Classic has no levels/],
    ["level 1\nmode five", /^line 1: Five has no levels/],
    ["mode ultra\nlevel 0", /^line 2: expected a level, a whole number from 1 to 20/],
    ["pieces T X", /^line 1: expected a piece .* "X"/],
    [`pieces ${"T ".repeat(MAX_SCRIPTED_PIECES + 1)}`, /^line 1: .* at most 200 pieces/],
    ["row XXXX", /^line 1: a row has 10 cells, but "XXXX" has 4/],
    ["row XXXX--XXXX", /^line 1: a cell is .* "-"/],
    ["row .XXXXXXXXX\n".repeat(21), /^line 21: the board has only 20 rows/],
    ["active T 4 3 0", /^line 1: expected a rotation/],
    ["active T 0 8 0", /^line 1: the active piece overlaps .* or lies outside/],
    ["active T 0 -9 5", /^line 1: the active piece overlaps/],
    ["active T 0 3 -1", /^line 1: the active piece overlaps/],
    ["active O 0 3 18\nrow XXXXX....X", /^line 1: the active piece overlaps/],
    ["setting long-press 20", /^line 1: expected a time in ms, .* from 150 to 500/],
    ["setting ghost 1", /^line 1: expected a position \(on, off\)/],
    ["setting ghost on\nsetting ghost off", /^line 2: "ghost" is set twice/],
    ["state 0102", /^line 1: the state is damaged/],
    [`state ${"00".repeat(480)}\nstate 00`, /^line 2: a state has at most 480 bytes/],
    ["state 012", /^line 1: expected pairs of hexadecimal digits/],
    ["seed 1\nstate 01", /^line 2: "state" .* no other set-up lines/],
    ["at 9 press left\nat 8 end", /^line 2: time goes backwards, from 9 to 8/],
    ["at 9 press left\nat 9 release left", /^line 2: left is both pressed and released in step 9/],
    ["at 0 press left\nat 1 release left", /^line 2: left is both pressed and released in step 1/],
    ["at 5 press left\nat 9 release left\nat 9 press left", /^line 3: left is both/],
    ["at 9 end\nat 10 press left", /^line 2: the script already ended on line 1/],
    ["at 9 press button9", /^line 1: expected an input .* "button9"/],
    ["at 1 sticks 0 0 0", /^line 1: expected y2, a whole number from -100 to 100/],
    ["at 1 receive hello", /^line 1: expected "text" in straight quotes/],
    ['at 1 receive "open', /^line 1: expected "text" in straight quotes/],
    ['at 1 receive "\\q"', /^line 1: the escapes are/],
    ["at 1,000 end", /^line 1: expected a time in ms/],
    ["at -1 end", /^line 1: expected a time in ms/],
    ["at 86400001 end", /^line 1: expected a time in ms, a whole number from 0 to 86400000/],
    ["x".repeat(10_001), /^line 1: a line has at most 10000 characters/],
    ["mode \x1bc\u200b", /found "\\u001bc\\u\{200b\}"$/],
  ])("%# names its line and cause", (text, message) => {
    expect(() => read(text)).toThrow(message);
    expect(() => read(text)).toThrow(UserError);
  });

  test("in UTF-16 with no byte-order mark is told so", () => {
    expect(() => read(Buffer.from("mode five", "utf16le"))).toThrow(
      "neither UTF-8 nor UTF-16 with a byte-order mark",
    );
  });

  test("past the size limit is refused", () => {
    expect(() => read(new Uint8Array(MAX_SCRIPT_BYTES + 1))).toThrow("at most 32 MB");
  });

  test("damaged at random either plays or gives a UserError", () => {
    const random = new Random(4);
    const sources = [SAMPLE, writeScript(read(SAMPLE), "a replay")];
    const outcomes = { played: 0, refused: 0 };
    for (let round = 0; round < 3000; round++) {
      const bytes = [...Buffer.from(random.pick(sources))];
      for (let edits = 1 + random.below(3); edits > 0; edits--) {
        const inserted = random.pick([[], [random.below(256)], [random.pick(bytes)]]);
        bytes.splice(random.below(bytes.length), random.below(3), ...inserted);
      }
      try {
        resultOfScript(Uint8Array.from(bytes));
        outcomes.played++;
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        outcomes.refused++;
      }
    }
    expect(Math.min(outcomes.played, outcomes.refused)).toBeGreaterThan(100);
  });
});
