// A held direction.
import { describe, expect, it } from "vitest";
import { Report } from "../../sim/tetris/contract.ts";
import { Button6, Button7, Click, type Game, gameOf, Hard, Left } from "../support/game.ts";
import { MODE_NAMES, Pause, Right } from "../support/game.ts";
import { rows } from "../support/shapes.ts";

const moves = (game: Game) => game.stepsWith(Report.Move);

describe.each([
  ["buttons", Button6, Button7],
  ["direct actions", Left, Right],
])("with %s", (_, left, right) => {
  it.each(MODE_NAMES)("repeats after 167 ms and then every 33, except in Classic: %s", (mode) => {
    const game = gameOf(`mode ${mode}; active O 0 -1 5`).tap(Click).hold(right, 250, 100).wait(200);
    expect(moves(game)).toEqual(mode === "classic" ? [100] : [100, 267, 300, 333]);
  });

  it("the later of two repeats, and an opposite tap does not kill the first", () => {
    const game = gameOf("mode marathon; active O 0 7 5").press(left, 100).press(right, 310);
    game.to(476).has("O 0 5 5").to(510).has("O 0 7 5");
    game
      .release(right, 520)
      .to(520 + 167)
      .wait(7 * 33)
      .has("O 0 -1 5");
  });

  it("the later goes on unchanged when the earlier is released", () => {
    const game = gameOf("mode marathon; active O 0 0 5").press(left, 100).press(right, 200);
    expect(moves(game.release(left, 300).to(410))).toEqual([100, 200, 367, 400]);
  });

  it("keeps repeating on the next piece", () => {
    const game = gameOf("mode marathon; pieces O T").press(left, 100).tap(Hard, 510);
    game.has("T 0 3 -1").to(531).has("T 0 2 -1").to(600).has("T 0 0 -1");
  });

  it("charges during a flash", () => {
    const game = gameOf("mode marathon; active I 0 6 18; pieces T", rows("XXXXXX...."));
    expect(moves(game.tap(Hard, 100).press(left, 150).to(350))).toEqual([317, 350]);
  });

  it("starts its delay again after a pause", () => {
    const game = gameOf("mode marathon; active O 0 -1 5").press(right, 100).tap(Pause, 280);
    expect(moves(game.tap(Pause, 1000).to(1210))).toEqual([100, 267, 1167, 1200]);
  });

  it.each([
    [left, right, "O 0 5 5"],
    [right, left, "O 0 1 5"],
  ])("the later repeats when both were pressed in a pause", (first, later, position) => {
    const game = gameOf("mode marathon; active O 0 3 5").tap(Pause).press(first, 100);
    game.press(later, 200).tap(Pause, 1000).to(1210).has(position);
  });

  it("two presses in one step cancel for as long as both are held", () => {
    const game = gameOf("mode marathon; active O 0 3 5")
      .press(left | right, 100)
      .to(600);
    game.has("O 0 3 5").release(right).to(990).has("O 0 -1 5");
  });
});
