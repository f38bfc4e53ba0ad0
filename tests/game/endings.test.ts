import { describe, expect, it } from "vitest";
import { Mode, Report } from "../../sim/tetris/contract.ts";
import { blockOf, Click, Game, gameOf, Hard, Hold, Pause } from "../support/game.ts";
import { SRS_MODES } from "../support/game.ts";
import { withFields } from "../support/save-block.ts";
import { boardWith, rows, times } from "../support/shapes.ts";

const ONE_ROW = `active I 0 6 18; pieces T; ${rows("X.........", "XXXXXX....")}`;

describe.each(SRS_MODES)("%s", (mode) => {
  it("lets a piece enter in the hidden rows, and ends if it locks there", () => {
    const game = gameOf(`mode ${mode}; pieces T`, rows(times(20, "....X....."))).has("T 0 3 -2");
    game.to(499).is({ state: "falling" }).to(500).is({ state: "game-over", won: false });
  });

  it("ends when a single cell stays in the hidden rows, far from the entry", () => {
    const game = gameOf(`mode ${mode}; active I 1 -2 -1`, rows(times(17, "X.........")));
    game.press(Hard).is({ state: "game-over" });
  });

  it("goes on when the lock's clear brings those cells down", () => {
    const stack = rows(".XXXXXXXXX", times(17, "X........."));
    const game = gameOf(`mode ${mode}; active I 1 -2 -1; pieces T`, stack).press(Hard).wait(150);
    game.has("T 0 3 -1").is({ board: [...times(3, "I........."), ...times(17, "X.........")] });
  });
});

describe("a cell left in row 0", () => {
  const toTheTop = ["active I 1 -2 0; pieces T", rows(times(16, "X........."))];

  it("ends Five", () => {
    gameOf("mode five", ...toTheTop)
      .taps(Click, Hard)
      .is({ state: "game-over", won: false });
  });

  it.each(["classic", "arcade", "marathon"])("does not end %s", (mode) => {
    gameOf(`mode ${mode}`, ...toTheTop)
      .tap(Hard)
      .is({ state: "falling" });
  });

  it("does not end Five if the clear takes it away", () => {
    const stack = rows(".XXXXXXXXX", times(16, "X........."));
    gameOf("mode five; active I 1 -2 0; pieces T", stack).taps(Click, Hard).has("T 0 3 0");
  });
});

it.each(["classic", "arcade", "five"])("a blocked replacement ends %s", (mode) => {
  const game = gameOf(`mode ${mode}; active T 0 0 9`, rows(times(19, "....X.....")));
  game.taps(Click, Hold).is({ state: "game-over", active: null });
});

describe("40 rows", () => {
  const after = (mode: string, lines: number) =>
    new Game(withFields(blockOf(`mode ${mode}`, ONE_ROW), { lines }));

  it("win Sprint at the lock, and the time is the record", () => {
    const game = after("sprint", 39).tap(Pause, 100).tap(Pause, 200).press(Hard, 400);
    game.is({ state: "game-over", won: true, lines: 40, playedMs: 300, score: 400 });
    game.wait(1000).is({ playedMs: 300, active: null, board: boardWith("X.........") });
    expect(game.stepsWith(Report.Win)).toEqual([400]);
    expect(game.cart.exports.recordOf(Mode.Sprint, 0)).toBe(300);
  });

  it("are needed: 39 do not win", () => {
    after("sprint", 38).tap(Hard).wait(200).is({ state: "falling", lines: 39 });
  });

  it.each(["marathon", "ultra"])("do not end %s", (mode) => {
    after(mode, 39).tap(Hard).wait(200).is({ state: "falling", lines: 40, level: 5 });
  });
});

describe("Ultra", () => {
  /** Left alone, these take over two minutes to reach the top. */
  const LASTING = `pieces ${"I ".repeat(20)}`;

  it("ends after exactly 120,000 ms of play, and its clock stands still in a pause", () => {
    const game = gameOf("mode ultra", LASTING).tap(Pause, 1000).to(200_000).is({ playedMs: 999 });
    game.tap(Pause, 201_000).to(319_999).is({ state: "falling", playedMs: 119_999 });
    game.wait(1).is({ state: "game-over", won: true, playedMs: 120_000, active: null });
    game.wait(1000).is({ playedMs: 120_000 });
  });

  it("counts a flash as play, and keeps its points when the time runs out in it", () => {
    const game = new Game(withFields(blockOf("mode ultra", ONE_ROW), { playedMs: 119_900 }));
    game.press(Hard, 50).to(99).is({ state: "spawn" });
    game.to(100).is({ won: true, playedMs: 120_000, score: 100, lines: 1 });
    expect(game.cart.exports.recordOf(Mode.Ultra, 0)).toBe(100);
  });

  it.each(["marathon", "sprint"])("has the only time limit: %s has none", (mode) => {
    gameOf(`mode ${mode}`, LASTING).to(121_000).is({ state: "falling" });
  });
});
