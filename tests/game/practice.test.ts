// Practice, and the counting of presses. finesse.spec.ts checks the fewest against a search.
import { describe, expect, it } from "vitest";
import { BlockKind, Mode } from "../../sim/tetris/contract.ts";
import { blockOf, Button3, Button5, Button6, Button7, Ccw, Cw, doomed } from "../support/game.ts";
import { Flip, Game, gameOf, Hard, Hold, Left, Retry, Right, Soft } from "../support/game.ts";
import { BOARD, LEFT_MARGIN } from "../support/pixels.ts";
import { withFields } from "../support/save-block.ts";
import { rows } from "../support/shapes.ts";

describe("Practice", () => {
  it("has no gravity and no lock timer, at any level", () => {
    const game = gameOf("mode practice; level 20; pieces T O").to(100_000).has("T 0 3 -1");
    game.hold(Soft, 100_000).has("T 0 3 18").tap(Button5).has("O 0 3 -1");
  });

  it("scores like Marathon, and keeps no record", () => {
    const game = gameOf("mode practice; active I 0 6 18", rows("X.........", "XXXXXX...."));
    game.tap(Hard).is({ score: 100 });
    while (game.result.state !== "game-over") game.tap(Hard);
    expect(game.cart.exports.recordOf(Mode.Practice, 0)).toBe(0);
  });

  it("calls out each fault, which Marathon only counts", () => {
    const game = gameOf("mode practice; pieces T T T T");
    expect(game.taps(Left, Hard).text(LEFT_MARGIN)).toBe("");
    expect(game.taps(Left, Right, Hard).text(LEFT_MARGIN)).toBe("FAULT 2");
    expect(game.tap(Hard).text(LEFT_MARGIN)).toBe("FAULT 2");
    expect(game.wait(1500).text(LEFT_MARGIN)).toBe("");
    const marathon = gameOf("mode marathon").taps(Left, Right, Hard).is({ finesse: 2 });
    expect(marathon.text(LEFT_MARGIN)).toBe("");
  });
});

describe("finesse", () => {
  it.each([
    ["nothing", "marathon", [], 0],
    ["three taps where a hold would do", "marathon", [Left, Left, Left], 2],
    ["the same where nothing repeats", "classic", [Left, Left, Left], 0],
    ["presses against the wall", "classic", [Left, Left, Left, Left, Left], 2],
    ["three turns for one", "marathon", [Cw, Cw, Cw], 2],
    ["there and back", "marathon", [Cw, Ccw, Button6, Button7], 4],
    ["two turns for a flip", "marathon", [Cw, Cw], 1],
    ["a flip", "marathon", [Flip], 0],
    ["two turns on six buttons, which have no flip", "marathon", [Button3, Button3], 0],
    ["a flip in a mode without one", "arcade", [Flip, Cw, Cw], 0],
    ["a soft-dropped piece", "marathon", [Left, Right, Soft], 0],
    ["one stepped down with Button5", "classic", [Left, Right, Button5], 0],
    ["a piece that went into the hold", "marathon", [Left, Right, Hold], 0],
  ])("%s", (_, mode, presses, finesse) => {
    gameOf(`mode ${mode}; pieces T T`)
      .taps(...presses, Hard)
      .is({ pieces: 1, finesse });
  });

  it("a hold to the wall is one press, and one carried over is no gain", () => {
    const game = gameOf("mode marathon; pieces T T T").press(Left).wait(400).tap(Hard);
    game.wait(200).has("T 0 0 -1").tap(Hard).is({ pieces: 2, finesse: 0 });
  });

  it("adds up, lasts through a save, and starts again with the game", () => {
    const game = gameOf("mode marathon").taps(Left, Right, Hard, Left, Right);
    const loaded = new Game(game.cart.save(BlockKind.Snapshot))
      .tap(Hard)
      .is({ pieces: 2, finesse: 4 });
    loaded.tap(Retry).is({ pieces: 0, finesse: 0 });
  });

  it("stands on the result screen, with the pieces a second", () => {
    const figures = { pieces: 99, finesse: 17, playedMs: 39_980 };
    const game = new Game(withFields(blockOf(doomed("sprint")), figures)).tap(Hard);
    expect(game.text(BOARD)).toContain("PPS 2.50 FINESSE 17");
  });
});
