// T-spins as a player makes them. The sums are in assembly/tetris/engine/scoring.spec.ts.
import { expect, it } from "vitest";
import { Report } from "../../sim/tetris/contract.ts";
import { Button2, Button3, Button5, Cw, gameOf, Hard, Soft } from "../support/game.ts";
import { boardWith, rows } from "../support/shapes.ts";

const SLOT = rows("XXXX......", "XXX...XXXX", "XXXX.XXXXX");
const turnedIn = () => gameOf("mode marathon; active T 1 3 17", SLOT).tap(Button3);

it("a hard drop of no rows keeps a T-spin", () => {
  const game = turnedIn().press(Hard).is({ score: 1200, lines: 2 });
  expect(game.stepsWith(Report.Feat)).toEqual([game.now]);
  turnedIn().hold(Button5, 300).is({ score: 1200 });
});

it("so do a short 5, a held soft and the lock delay", () => {
  turnedIn().tap(Button5).is({ score: 1200 });
  turnedIn().hold(Soft, 600).is({ score: 1200 });
});

it("a turn and a hard drop in one step make one", () => {
  gameOf("mode marathon; active T 1 3 17", SLOT)
    .press(Cw | Hard)
    .is({ score: 1200 });
});

it.each([
  ["a hard drop", Hard, 4],
  ["a soft drop", Soft, 2],
  ["gravity", 0, 0],
])("%s after the turn makes none", (_, input, points) => {
  // The T falls into a box with three filled corners.
  const stack = ["...X......", "..........", "...X.X...."];
  const game = gameOf("mode marathon; active T 0 3 15", rows(stack)).tap(Cw).has("T 1 3 15");
  game
    .hold(input, 50)
    .to(2500)
    .is({ score: points, board: boardWith(...stack, "T 1 3 17") });
});

it("the last kick makes a triple", () => {
  const stack = rows("XX........", "X.........", "X.XXXXXXXX", "X..XXXXXXX", "X.XXXXXXXX");
  const game = gameOf("mode marathon; active T 0 1 15", stack).tap(Cw).has("T 1 0 17");
  game.tap(Hard).is({ score: 1600, lines: 3 });
});

it("an opposite press takes back a turn with its kick", () => {
  const game = gameOf("mode marathon; active T 0 3 18").press(Button3, 100).has("T 1 2 17");
  game.press(Button2, 120).has("T 0 3 18");
});
