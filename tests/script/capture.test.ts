import { describe, expect, test } from "vitest";
import { Input } from "../../sim/tetris/contract.ts";
import { Random } from "../../sim/console/random.ts";
import { UserError } from "../../compiler/user-error.ts";
import { notesOf, read, resultOfScript } from "./support.ts";

/** The bodies of a game that moves an O left and drops it, in the given mode. */
function game(mode: string) {
  const hex = Buffer.from(read(`mode ${mode}\npieces O`).block)
    .toString("hex")
    .toUpperCase();
  const state = hex.replace(/(00)+$/, "").match(/.{1,64}/g)!;
  const play = ["K 100 20", "K 130 00", "K 200 10", "S 450 38", "K 800 00"];
  return ["G 1", ...state.map((part) => `B ${part}`), ...play];
}

function logged(bodies: string[], firstSequence = 0) {
  const hex = (value: number) => (value % 256).toString(16).toUpperCase().padStart(2, "0");
  return bodies.map((body, index) => {
    const text = `${hex(firstSequence + index)} ${body}`;
    return `$${text}*${hex(Buffer.from(text).reduce((sum, byte) => sum + byte, 0))}`;
  });
}

const capture = (lines: string[]) => `${lines.join("\r\n")}\r\n`;
const LINES = logged(game("sprint"));
const CLEAN = capture(LINES);

describe("a capture", () => {
  test("replays its game", () => {
    const result = resultOfScript(CLEAN);
    expect(result).toMatchObject({ mode: "sprint", score: 38, playedMs: 800 });
    expect(result.board.slice(-2)).toEqual(["...OO.....", "...OO....."]);
  });

  test.each([
    ["a terminal's banner", `=~=~= PuTTY log 2026.01.01 =~=~=\r\n${CLEAN}`],
    ["time stamps", capture(LINES.map((line) => `12:00:01.123 -> ${line}`))],
    ["a # in its prefix", capture(LINES.map((line) => `COM3 #1: ${line}`))],
    ["its first line garbled", CLEAN.slice(3)],
    ["noise at power-up", `\0\xff${CLEAN}`],
    ["doubled line ends", CLEAN.replaceAll("\r\n", "\r\r\n")],
    ["small letters and tabs", CLEAN.toLowerCase().replaceAll(" ", "\t")],
    ["half a line at each end", `00 20*5F\r\n${CLEAN}$1F K 90`],
    ["a count that wraps", capture(logged(game("sprint"), 250))],
  ])("gives the same with %s", (_, text) => {
    expect(resultOfScript(text)).toEqual(resultOfScript(CLEAN));
  });

  test("gives its last game, or the one asked for, also across a power-up", () => {
    const text = capture([
      ...logged([...game("sprint"), ...game("ultra")]),
      ...logged(game("five")),
    ]);
    expect([1, 2, undefined].map((number) => resultOfScript(text, number).mode)).toEqual([
      "sprint",
      "ultra",
      "five",
    ]);
    expect(read(text).notes).toContain("this is game 3 of the 3 in the capture");
    expect(() => read(text, 4)).toThrow("there is no game 4: the capture holds 3");
  });

  test("carries each score that the board logged, with its sign", () => {
    const line = LINES.length - 1;
    expect(read(capture(logged([...game("sprint"), "S 900 4294967291"]))).scores).toEqual([
      { line, at: 450, score: 38 },
      { line: line + 2, at: 900, score: -5 },
    ]);
  });

  test("passes on the board's notices", () => {
    const text = capture(logged(["F No crystal", ...game("sprint")]));
    expect(read(text).notes).toContain('line 1: the board reported "No crystal"');
  });

  test("says when lines were dropped, by the board or on the way", () => {
    const dropped = /^line \d+: lines of this game were dropped or damaged/;
    expect(() => read(capture(LINES.toSpliced(-3, 1)))).toThrow(dropped);
    expect(() => read(CLEAN.replace("K 130", "K 131"))).toThrow(dropped);
    expect(() => read(CLEAN + capture(logged(["L 4"], LINES.length + 4)))).toThrow(
      "the board dropped 4 lines",
    );
  });

  test("says when its end may be missing, which no count can show", () => {
    const paused = logged([...game("sprint"), "K 900 08", "K 920 00", "S 920 38"]);
    expect(notesOf(capture(paused))).toEqual([]);
    expect(notesOf(CLEAN)).toEqual(["the log stops in mid-game, at step 800"]);
    const garbled = capture([...paused, "$1F K 9\xff0 08*00"]);
    const note = `line ${paused.length + 1} is damaged, so the game's end may be missing`;
    expect(read(garbled).notes).toEqual([note]);
    expect(read(garbled + CLEAN, 1).notes).toContain(note);
  });

  test.each([
    ["a restart", logged([...game("sprint"), ...game("ultra")])],
    ["a power-up", [...LINES, ...logged(game("ultra"))]],
  ])("keeps two games apart when the first line after %s is lost", (_, lines) => {
    const text = capture(lines.toSpliced(LINES.length, 1));
    expect(resultOfScript(text, 1)).toMatchObject({ mode: "sprint", score: 38 });
    expect(resultOfScript(text, 2)).toMatchObject({ mode: "ultra", score: 38 });
  });

  test("still gives a whole game that follows a damaged one", () => {
    const lines = logged([...game("sprint"), ...game("ultra")]).toSpliced(2, 1);
    expect(resultOfScript(capture(lines))).toMatchObject({ mode: "ultra", score: 38 });
  });

  test.each([
    [LINES.slice(-3), /no start of a game/],
    [LINES.slice(0, 2), /^line 1: this game's starting state is damaged or incomplete/],
    [logged(game("sprint").with(0, "G 4")), /^line 1: log format "4" needs a later version/],
    [logged([...game("sprint"), "K 5 00"]), /"5 00" is malformed or out of order/],
    [logged([...game("sprint"), "K 86400001 01"]), /at most 86400000 ms/],
  ])("%# that cannot be replayed says why", (lines, message) => {
    expect(() => read(capture(lines))).toThrow(message);
  });

  test("finds a frame that follows another with no line end, as after a power cut", () => {
    const text = LINES.slice(0, 2).join("\r\n") + capture(logged(game("ultra")));
    expect(resultOfScript(text)).toMatchObject({ mode: "ultra", score: 38 });
    expect(resultOfScript(LINES.join(""))).toEqual(resultOfScript(CLEAN));
  });

  test("finds a game whose G line is garbled after one that nobody touched", () => {
    const idle = logged(game("five").filter((body) => /^[GB]/.test(body)));
    const text = capture([...idle, `\xfe${LINES[0].slice(2)}`, ...LINES.slice(1)]);
    expect([1, 2].map((number) => resultOfScript(text, number).mode)).toEqual(["five", "sprint"]);
  });

  test.each([2, 3, LINES.length - 5])(
    "keeps a game when the next loses its first %i lines",
    (n) => {
      const text = CLEAN + capture(logged(game("ultra")).slice(n));
      expect(resultOfScript(text, 1)).toEqual(resultOfScript(CLEAN));
      expect(() => read(text, 2)).toThrow(/^line \d+: .*start/);
    },
  );

  test.each(["$", "$1", "$1F", "$1F K 9", "$1F K 900 08*4"])("cut at %j says so", (tail) => {
    expect(notesOf(CLEAN + tail)).toEqual([
      `line ${LINES.length + 1} is damaged, so the game's end may be missing`,
    ]);
  });

  test.each([
    ["a banner alone", "=~=~= PuTTY log 2026.01.01 =~=~=\r\n"],
    ["the wrong baud rate", Buffer.from("0080f80078".repeat(40), "hex")],
  ])("with %s has no log lines, and is told what to check", (_, text) => {
    expect(() => read(text)).toThrow(/no log lines.*TX.*RX.*115200/);
  });

  test("whose logged score differs from its replay's says so", () => {
    const text = capture(logged([...game("sprint"), "K 900 08", "K 920 00", "S 920 39"]));
    expect(notesOf(text)).toEqual([expect.stringMatching(/^line \d+: .* score of 39 .* gives 38/)]);
  });

  test("in format 2 has sticks, limit switches, bytes and the cart's own words", () => {
    const bodies = game("sprint").with(0, "G 2 00000000 0BADF00D");
    const more = ["R 900 41FF", "J 900 649C0001", "K 900 80020", "C  two\\002A  words"];
    expect(read(capture(logged([...bodies, ...more])))).toMatchObject({
      events: [
        { at: 900, bytes: [0x41, 0xff] },
        { at: 900, sticks: [100, -100, 0, 1] },
      ],
      changes: expect.arrayContaining([{ at: 900, inputs: Input.LimitLeft | Input.Button6 }]),
      notes: [`line ${bodies.length + 4}: the cart logged " two*  words"`],
    });
    expect(() => read(capture(logged(bodies.with(0, "G 2 0000BEEF 0BADF00D"))))).toThrow(
      "another cart's game",
    );
  });

  test("gives where a cart stopped even with no game to replay", () => {
    const text = capture(logged(["T 0 0BADF00D 1A 2B", "F Wasm trap: abort: no\\0024"]));
    expect(read(text).traps).toMatchObject([
      { line: 1, crc: 0x0badf00d, addresses: [0x1a, 0x2b], cause: "no$", endsIt: true },
    ]);
  });

  test("is not what a script becomes by quoting a log line", () => {
    expect(resultOfScript(`mode five # from ${LINES[0]}`).mode).toBe("five");
  });

  test("with one byte damaged gives the right score or a UserError", () => {
    const random = new Random(9);
    let refused = 0;
    for (let round = 0; round < 1000; round++) {
      const bytes = Buffer.from(CLEAN);
      bytes[random.below(bytes.length)] = random.below(256);
      try {
        expect(resultOfScript(bytes).score).toBe(38);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        refused++;
      }
    }
    expect(refused).toBeGreaterThan(500);
  });
});
