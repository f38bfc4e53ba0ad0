// Hold, and the row flash.
import { describe, expect, it } from "vitest";
import { Report } from "../../sim/tetris/contract.ts";
import { Button2, Button3, Button4, Button5, Ccw, Cw, gameOf } from "../support/game.ts";
import { Hard, Hold, Left, Pause, SRS_MODES } from "../support/game.ts";
import { boardWith, rows } from "../support/shapes.ts";

describe("hold", () => {
  it.each(SRS_MODES)("puts the piece aside, once until a piece locks, in %s", (mode) => {
    const game = gameOf(`mode ${mode}; pieces T I O S`).hold(Button4, 300);
    game.has("I 0 3 -1").is({ hold: "T", next: ["O", "S"] });
    game.hold(Button4, 300).tap(Hold).has("I 0 3 -1").is({ hold: "T", state: "falling" });
  });

  it("swaps with a full hold and eats no piece of the queue", () => {
    const game = gameOf("mode marathon; active T 1 0 9; pieces I O S Z J").taps(Hold, Hard, Left);
    game
      .is({ next: ["S", "Z"] })
      .tap(Hold)
      .has("T 0 3 -1")
      .is({ hold: "O", next: ["S", "Z"] });
    game
      .tap(Hard)
      .has("S 0 3 -1")
      .is({ hold: "O", next: ["Z", "J"] });
  });

  it("gives the new piece a fresh gravity timer and lock delay", () => {
    const game = gameOf("mode marathon; active T 0 3 18; pieces O").tap(Hold, 499);
    game.to(1498).has("O 0 3 -1").to(1499).has("O 0 3 0").is({ board: boardWith() });
  });

  it("with a turn, a move and a drop in one step, does nothing else", () => {
    const game = gameOf("mode marathon; pieces T J").hold(Hold | Cw | Left | Hard, 100);
    game.has("J 0 3 -1").is({ hold: "T", board: boardWith() });
  });

  it("when it is refused, leaves the rest of the step alone", () => {
    gameOf("mode marathon; pieces T J")
      .tap(Hold)
      .tap(Hold | Cw)
      .has("J 1 3 -1");
  });
});

describe("a flash from step 100 to 250", () => {
  const flashing = () =>
    gameOf("mode marathon; active I 0 6 18; pieces T J L", rows("S.........", "XXXXXX....")).hold(
      Hard,
      1,
      100,
    );

  it("counts rows and points at the lock, and keeps the full rows until it ends", () => {
    const game = flashing().is({ state: "spawn", lines: 1, score: 100, active: null });
    game.to(249).is({ board: boardWith("S.........", "XXXXXXIIII") });
    game.shows("S.........", "==========");
    game.to(250).shows("S.........", "t 0 3 18", "T 0 3 -1").is({ score: 100, playedMs: 250 });
  });

  it("can be paused, and then goes on from where it was", () => {
    const game = flashing().tap(Button4, 130).is({ state: "paused", active: null });
    game.tap(Button4, 1130).to(1249).is({ state: "spawn" }).to(1250).has("T 0 3 -1");
  });

  it.each([
    ["3", [Button3], "T 1 3 -1"],
    ["2", [Button2], "T 3 3 -1"],
    ["cw twice", [Cw, Cw], "T 1 3 -1"],
    ["both turns at once", [Cw | Ccw], "T 0 3 -1"],
    ["hold", [Hold], "J 0 3 -1"],
    ["hold twice", [Hold, Hold], "J 0 3 -1"],
    ["hold with a turn", [Hold | Cw], "J 1 3 -1"],
    ["a turn, then hold", [Cw, Hold], "J 1 3 -1"],
    ["a turn before a pause", [Cw, Pause, Pause], "T 1 3 -1"],
  ])("applies %s once, as the next piece enters", (_, inputs, position) => {
    flashing()
      .taps(...inputs)
      .to(400)
      .has(position);
  });

  it("applies a turn that is still held once, and not to the piece after", () => {
    const game = flashing()
      .press(Button3 | Hold)
      .to(400)
      .has("J 1 3 -1")
      .is({ hold: "T" });
    game.tap(Hard).has("L 0 3 -1").is({ hold: "T" });
  });

  it("leaves nothing over for the next flash", () => {
    const stack = rows("XXXX..XXXX", "XXXX..XXXX", "XXXX..XXXX", "XXXX..XXXX");
    const game = gameOf("mode marathon; pieces O T O J", stack)
      .taps(Hard, Hold | Cw)
      .wait(150);
    game.tap(Hard).wait(150).has("J 0 3 -1").is({ lines: 4, hold: "T" });
  });

  it("counts its hold as the piece's one hold", () => {
    flashing().tap(Hold).tap(Hold, 300).has("J 0 3 -1").is({ hold: "T" });
  });

  it("gives a drop or a hold that began in it to the next piece", () => {
    expect(flashing().hold(Button5, 400, 150).stepsWith(Report.HardDrop)).toEqual([100, 400]);
    flashing().hold(Button5, 100, 200).has("T 0 3 0");
    flashing().hold(Button4, 400, 150).has("J 0 3 -1").is({ hold: "T" });
  });

  it("does not pass on the drop that caused it", () => {
    const game = gameOf("mode marathon; active I 0 6 18; pieces T", rows("XXXXXX...."));
    game.hold(Button5, 450, 400).has("T 0 3 -1");
  });
});
