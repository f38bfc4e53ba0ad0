// These files are what users of format 1 have stored. Never remake them: make the code read them.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Input, Report } from "../../sim/tetris/contract.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { read, resultOfScript } from "./support.ts";

const fixture = (name: string) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));
const stack = (...rows: string[]) => [...Array(20 - rows.length).fill(".........."), ...rows];

/** The replay ends where the save was made. */
const SAVED_GAME = {
  mode: "marathon",
  won: false,
  score: 3712,
  lines: 11,
  level: 3,
  playedMs: 12385,
  active: {
    piece: "O",
    rotation: 0,
    cells: [
      [0, -1],
      [1, -1],
      [0, 0],
      [1, 0],
    ],
  },
  hold: "Z",
  next: ["L", "I"],
  board: stack(".......JJZ", "...Z...JZZ", "..ZZ.SSJZL"),
};

test("a save of format 1 opens whole, and deals on as it would have", () => {
  const cart = loadCart();
  const { setting, buttonFor, recordOf, step } = cart.exports;
  expect(cart.start(fixture("save-1.bin")) & Report.Loaded).toBeTruthy();
  expect(resultOf(cart)).toEqual({ ...SAVED_GAME, state: "paused", pieces: 0, finesse: 0 });
  expect([0, 1, 2, 3, 4, 5, 6].map((which) => setting(which))).toEqual([100, 17, 200, 1, 1, 0, 1]);
  expect([0, 1, 2, 3, 4, 5, 6, 7].map((job) => buttonFor(job))).toEqual([5, 2, 1, 3, 4, 0, 7, 6]);
  expect([0, 1, 2, 3, 4, 5].map((mode) => recordOf(mode, 0))).toEqual([0, 0, 40613, 0, 1600, 0]);

  for (const input of [Input.Pause, ...Array(9).fill(Input.Hard)])
    [input, 0].forEach((levels) => step(levels));
  expect(resultOf(cart)).toMatchObject({ score: 3922, active: { piece: "I" }, next: ["I", "Z"] });
});

test("a downloaded game of format 1 replays", () => {
  expect(resultOfScript(fixture("replay-1.txt"))).toEqual({ ...SAVED_GAME, state: "falling" });
});

test("a capture of format 1, of that save resumed on the virtual board, replays", () => {
  expect(read(fixture("capture-1.log")).scores.at(-1).score).toBe(6349);
  expect(resultOfScript(fixture("capture-1.log"))).toMatchObject({
    state: "paused",
    score: 6349,
    lines: 17,
    playedMs: 18455,
    board: stack(".........T", ".I......TT", "II......JT", "IIZZ....JL"),
  });
});
