import { describe, expect, it } from "vitest";
import { Report } from "../../sim/tetris/contract.ts";
import { Button5, Ccw, Cw, gameOf, Hard, Hold, Left, Menu, Pause } from "../support/game.ts";
import { blockOf, Game, Retry, Right, Soft } from "../support/game.ts";
import { boardWith, rows, times } from "../support/shapes.ts";

describe.each([
  ["left", Left, Report.Move, "T 0 2 0"],
  ["right", Right, Report.Move, "T 0 4 0"],
  ["cw", Cw, Report.Turn, "T 1 3 0"],
  ["ccw", Ccw, Report.Turn, "T 3 3 0"],
  ["hard", Hard, Report.Lock, "O 0 3 0"],
  ["hold", Hold, Report.Hold, "O 0 3 0"],
  ["pause", Pause, Report.Pause, "T 0 3 0"],
])("%s", (_, input, event, position) => {
  it("acts on its press, and not again while it is held or on its release", () => {
    const game = gameOf("pieces T O").press(input, 10).has(position).release(input, 650);
    expect(game.has(position).stepsWith(event)).toEqual([10]);
  });

  it("counts only after a release if it is down at the start", () => {
    const game = new Game(blockOf("pieces T O"), { held: input }).to(600).has("T 0 3 0");
    expect(game.release(input).press(input, 621).stepsWith(event)).toEqual([621]);
  });
});

it("none is debounced, and opposites a step apart both count", () => {
  const game = gameOf("pieces T").hold(Left, 1, 1).hold(Left, 1, 3).hold(Left, 1, 5).has("T 0 0 0");
  game.press(Left, 10).press(Right, 11).has("T 0 1 0");
});

it("opposites in one step cancel", () => {
  gameOf("pieces T")
    .taps(Left | Right, Cw | Ccw)
    .has("T 0 3 0");
});

it("none moves a paused or finished game", () => {
  const all = [Left, Cw, Soft, Hard, Hold];
  gameOf("pieces T")
    .taps(Pause, ...all, Pause)
    .has("T 0 3 0")
    .is({ board: boardWith() });
  const over = gameOf(rows(times(20, "....X.....")));
  const before = over.result;
  expect(over.taps(...all, Pause).result).toEqual({ ...before, state: "game-over" });
});

it("soft drops a row at once and then every 33 ms", () => {
  const game = gameOf("pieces T").press(Soft, 100).has("T 0 3 1");
  game.to(132).has("T 0 3 1").to(133).has("T 0 3 2").to(165).has("T 0 3 2").to(166).has("T 0 3 3");
  game
    .release(Soft, 170)
    .press(Soft, 171)
    .has("T 0 3 4")
    .release(Soft, 172)
    .wait(300)
    .has("T 0 3 4");
});

it("soft never locks, and does not hold off gravity's lock either", () => {
  const game = gameOf("active T 0 3 18").press(Soft, 10).to(1000);
  expect(game.stepsWith(Report.Lock)).toEqual([700]);
});

it("a held soft belongs to its piece, like any drop", () => {
  gameOf("active T 0 3 18; pieces O").press(Soft, 10).to(1300).has("O 0 3 0");
});

it("hard voids a drop that Button5 began on the same piece", () => {
  gameOf("pieces T O").press(Button5, 10).tap(Hard, 100).release(Button5, 700).has("O 0 3 0");
});

it.each([
  ["in play", []],
  ["in a pause", [Pause]],
  ["in the menu", [Menu]],
  ["after game over", Array<number>(20).fill(Hard)],
])("retry begins one new game %s", (_, before) => {
  const game = gameOf("mode arcade", rows("X........."))
    .taps(...before)
    .press(Retry);
  const pressedAt = game.now;
  game.wait(600).is({ mode: "arcade", state: "falling", playedMs: 600, board: boardWith() });
  expect(game.stepsWith(Report.NewGame)).toEqual([pressedAt]);
});

it("a drop that begins and ends within a flash does nothing to the next piece", () => {
  const game = gameOf("mode marathon; active I 0 6 18; pieces T", rows("XXXXXX...."));
  game.tap(Hard, 100).tap(Button5, 140).tap(Hard, 200).to(400).has("T 0 3 -1");
  expect(game.stepsWith(Report.Lock)).toEqual([100]);
});

it("Five's waiting piece can be replaced, turned and moved with the clock stopped", () => {
  gameOf("mode five; pieces O T").taps(Hold, Cw, Left).to(2000).has("T 1 2 0").is({ playedMs: 0 });
});
