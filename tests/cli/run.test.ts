import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PNG } from "pngjs";
import { afterAll, describe, expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { enlarge } from "../../sim/console/picture.ts";
import { BUILD, ROOT } from "../../compiler/paths.ts";
import { attempt } from "../support/command.ts";
import { sampleOf } from "../support/sweep.ts";

const folder = mkdtempSync(join(tmpdir(), "rdc-tetris cli "));
afterAll(() => rmSync(folder, { recursive: true }));

const FOUR_ROWS = join(ROOT, "examples", "four-rows.txt");
const T_SPIN = join(ROOT, "examples", "t-spin.txt");

const cli = (...args: string[]) =>
  attempt(process.execPath, [join(BUILD, "cli.js"), ...args], { cwd: folder });

function script(text: string) {
  writeFileSync(join(folder, "script.txt"), text);
  return "script.txt";
}

function picture(file: string) {
  const { width, height, data } = PNG.sync.read(readFileSync(join(folder, file)));
  return { width, height, rgba: new Uint8ClampedArray(data) };
}

describe("run", () => {
  test.each(
    sampleOf([
      [FOUR_ROWS, { mode: "classic", score: 400, lines: 4 }],
      [T_SPIN, { mode: "marathon", score: 1200, lines: 2 }],
    ]),
  )("gives example %# the same result and pixels on every host", (file, expected) => {
    const sim = cli("run", file, "--json", "--png", "sim.png");
    expect(JSON.parse(sim.stdout)).toMatchObject(expected);
    expect(cli("run", file, "--json", "--on", "board", "--png", "small.png").stdout).toBe(
      sim.stdout,
    );
    expect(
      cli("run", file, "--json", "--board", "rdc-controller-st7789", "--png", "large.png").stdout,
    ).toBe(sim.stdout);
    expect(
      Buffer.compare(Buffer.from(picture("small.png").rgba), Buffer.from(picture("sim.png").rgba)),
    ).toBe(0);
    expect(
      Buffer.compare(
        Buffer.from(picture("large.png").rgba),
        Buffer.from(enlarge(picture("sim.png"), 2, 4, 120).rgba),
      ),
    ).toBe(0);
  });

  test("prints exactly the documented keys", () => {
    expect(Object.keys(JSON.parse(cli("run", T_SPIN, "--json").stdout)).join(" ")).toBe(
      "mode state won score lines level playedMs pieces finesse active hold next board",
    );
  });

  test("plays an empty script on the board too", () => {
    const { stdout } = cli("run", script(""), "--json", "--on", "board");
    expect(JSON.parse(stdout)).toMatchObject({ state: "falling", playedMs: 0 });
    expect(stdout).toBe(cli("run", script(""), "--json").stdout);
  });

  test("shows people the board and the figures", () => {
    const { stdout } = cli("run", script("pieces T\nrow XXXX..XXXX"));
    expect(stdout).toMatch(
      /^\|\.{4}t\.{5}\| {2}mode {3}classic\n\|\.{3}ttt\.{4}\| {2}state {2}falling\n/,
    );
    expect(stdout).toMatch(/\|XXXX\.\.XXXX\|\n$/);
  });

  test.each([
    [
      "seed 2\nat 5 press hard",
      ["--on", "board"],
      /^script.txt: line 2: "hard" is a direct action/,
    ],
    [
      "at 3600001 end",
      ["--on", "board"],
      /^script.txt: the virtual board plays at most 3600000 ms/,
    ],
    [
      "at 1 sticks 0 0 0 0\nat 2 sticks 0 5 0 0",
      ["--board", "blue-pill"],
      /^script.txt: line 2: blue-pill has no pin for "y1"/,
    ],
    [
      "at 2 press limit-left",
      ["--board", "blue-pill"],
      /line 1: blue-pill has no pin for "limit-left"/,
    ],
    [`at 2 receive ${"00".repeat(512)}`, ["--on", "board"], /512 bytes .* at 2 ms.* only 511/],
    ["mode zen", [], /^script.txt: line 1: expected a mode/],
    ["at 1 end", ["--png", "absent/a.png"], /^absent\/a.png: no such file or directory/],
    ["", ["--on", "chip"], /Allowed choices are sim, board/],
    ["", ["--jsno"], /unknown option '--jsno'/],
    ["", ["--game", "0"], /Give a whole number/],
  ])("refuses bad script or flags %#, with no stack trace", (text, flags, message) => {
    const { status, stderr } = cli("run", script(text), ...flags);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(status).toBe(1);
  });

  test.each([
    ["absent.txt", "absent.txt: no such file or directory\n"],
    [".", ".: illegal operation on a directory\n"],
    ["/dev/zero", "/dev/zero: a script has at most 32 MB\n"],
  ])("refuses the file %s", (file, stderr) => {
    expect(cli("run", file)).toMatchObject({ status: 1, stdout: "", stderr });
  });
});

describe("the command", () => {
  test("tells its version and its commands", () => {
    expect(cli("--version").stdout).toBe(`${manifest.version}\n`);
    expect(cli("--help").stdout).toMatch(/play.*run.*flash/s);
  });

  test.each([
    ["rnu", /unknown command 'rnu'/],
    ["--prot", /unknown option '--prot'/],
  ])("refuses %s instead of starting to play", (word, message) => {
    expect(cli(word)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  });
});
