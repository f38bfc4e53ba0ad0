// A replay is held to every score in its capture, and format 3 notices swapped characters itself.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Subject } from "../../cli/run/subject.ts";
import { crcOf, DAMAGED, framesOf } from "../../sim/console/script/frames.ts";
import { HOSTS, play } from "../carts/hosts.ts";
import { cli } from "../carts/support.ts";
import { notesOf, read, resultOfScript } from "./support.ts";

const pathOf = (name: string) => join(import.meta.dirname, "../fixtures", name);
const fixture = (name: string) => readFileSync(pathOf(name), "latin1");
const CAPTURE = fixture("capture-3.log");
const kindsIn = (text: string) => [...framesOf(text)].map(({ kind }) => kind);

test("a capture of format 3 replays, also in small letters", () => {
  for (const text of [CAPTURE, CAPTURE.toLowerCase()]) {
    expect(resultOfScript(text)).toMatchObject({ state: "paused", score: 3706, playedMs: 3599 });
    expect(notesOf(text)).toEqual([]);
  }
});

test("the check is CRC-16/XMODEM", () => {
  expect(crcOf("123456789")).toBe(0x31c3);
});

test("no two characters of a line can change places unnoticed", () => {
  const [first, ...lines] = CAPTURE.split("\r\n");
  for (const line of [lines[0], lines[6], lines[7]]) {
    const letters = [...line];
    for (let one = 1; one < line.length; one++) {
      for (let other = one + 1; other < line.length; other++) {
        if (line[one] === line[other]) continue;
        const swapped = letters.with(one, line[other]).with(other, line[one]).join("");
        const passed = kindsIn(`${first}\r\n${swapped}\r\n`).filter((kind) => kind !== DAMAGED);
        expect(passed, swapped).toEqual(["G"]);
      }
    }
  }
  expect(() => read(CAPTURE.replace("K 100 10", "K 100 01"))).toThrow(/^line 9: .*damaged/);
});

test("a sum counts only in a game of an older format", () => {
  expect(kindsIn(`${CAPTURE}$07 K 100 40*07\r\n`).at(-1)).toBe(DAMAGED);
  const older = fixture("capture-2.log");
  expect(resultOfScript(CAPTURE + older)).toEqual(resultOfScript(older));
  expect(resultOfScript(older + CAPTURE)).toEqual(resultOfScript(CAPTURE));
});

test.each(["capture-1.log", "capture-2.log"])("%s gives every score that it logs", (name) => {
  expect(read(fixture(name)).scores.length).toBeGreaterThan(1);
  expect(notesOf(fixture(name)).join()).not.toContain("logged a score");
});

test.each(HOSTS)("a score that differs only in mid-game is found on the %s", async (on) => {
  const tetris = await Subject.of();
  const edited = "0F S 1730 3647";
  const line = `${edited}*${crcOf(edited).toString(16).padStart(4, "0")}`;
  expect(play(tetris, on, CAPTURE).mismatch).toBeUndefined();
  expect(play(tetris, on, CAPTURE.replace(/0F S .*/, line)).mismatch).toMatch(
    /^line 16: .* 3647 at step 1730, but the replay gives 3674/,
  );
});

test("swapped digits that an older format's sum misses fail the command", () => {
  const { status, stderr } = cli("run", pathOf("capture-2-swapped.log"));
  expect(stderr).toMatch(/line 11: the board logged a score of 100 .* the replay gives 0/);
  expect(status).toBe(1);
});
