import { describe, expect, it } from "vitest";
import { BlockKind, BUTTON_COUNT, Colour, Mode, Report } from "../../sim/tetris/contract.ts";
import { PALETTE_RGB } from "../../assembly/console/art/palette.ts";
import { pixelAt } from "../../sim/console/picture.ts";
import { Button4, Cw, Game, gameOf, Hard, Hold, Left, Pause } from "../support/game.ts";
import { blockAt } from "../support/pixels.ts";
import { rows, times } from "../support/shapes.ts";
import { grid } from "./boards.ts";

describe("the demo", () => {
  it("turns and moves one press at a time, slowly enough to follow", () => {
    const game = gameOf("mode demo").wait(20_000);
    const steps = game.stepsWith(Report.Move | Report.Turn | Report.HardDrop);
    expect(steps.length).toBeGreaterThan(150);
    expect(Math.min(...steps.slice(1).map((step, at) => step - steps[at]))).toBeGreaterThan(33);
  });

  it("stays at level 1, and never wears the flash", () => {
    const game = gameOf("mode demo").wait(200_000).is({ level: 1 });
    expect(game.result.lines).toBeGreaterThan(200);
    expect(game.stepsWith(Report.Save)).toEqual([]);
  });

  it.each([...times(BUTTON_COUNT, "").map((_, button) => 1 << button), Left, Hard])(
    "is left for the menu by input %i, with no record",
    (input) => {
      const game = gameOf("mode demo").wait(5000).hold(input, 600).wait(100);
      game.showsHud("Menu").is({ mode: "marathon", state: "paused", score: 0 });
      expect(game.cart.exports.recordOf(Mode.Demo, 0)).toBe(0);
    },
  );

  it("is followed by a game whose replay begins in the menu too", () => {
    const game = gameOf("mode demo").wait(500).set(Left);
    const replay = new Game(game.cart.save(BlockKind.Snapshot));
    for (const each of [game, replay]) {
      each.taps(Button4, Button4, Hard).is({ mode: "marathon", state: "falling", pieces: 1 });
    }
  });

  it("can be paused by a host, and goes on", () => {
    const game = gameOf("mode demo").tap(Pause).wait(2000).is({ state: "paused", pieces: 0 });
    game.tap(Button4).wait(2000).is({ mode: "demo" });
    expect(game.result.pieces).toBeGreaterThan(4);
  });

  it.each([10, 150, 270, 1500])("plays on from a save at %i ms as it would have", (ms) => {
    const game = gameOf("mode demo").wait(ms).tap(Pause);
    const resumed = new Game(game.stored());
    for (const each of [game, resumed]) each.tap(Pause).wait(5000);
    expect(resumed.result).toEqual(game.result);
    const lastDropAgo = (each: Game) => each.now - each.stepsWith(Report.HardDrop).at(-1)!;
    expect(lastDropAgo(resumed)).toBe(lastDropAgo(game));
  });

  it("stores no record when it loses", () => {
    const game = gameOf("mode demo", rows(times(20, "X.X.X.X.X."))).wait(10_000);
    expect(game.is({ state: "game-over" }).cart.exports.recordOf(Mode.Demo, 0)).toBe(0);
  });
});

describe("the hint", () => {
  const WHITE = PALETTE_RGB[Colour.White];
  const SET_UP = `pieces I O T; ${rows(times(4, "XXXXXXXXX."))}`;

  /** The white outlines, from the top of the stack down. */
  function outlined(game: Game) {
    const picture = game.wait(250).picture();
    return grid((x, y) => {
      const [left, top] = blockAt(x, y);
      return pixelAt(picture, left, top) === WHITE && pixelAt(picture, left + 2, top + 2) !== WHITE;
    }).filter((row) => row.includes("#"));
  }

  it("outlines the bot's choice, wherever the piece is, and follows a hold or a lock", () => {
    const game = gameOf("mode practice; setting hint on", SET_UP);
    expect(outlined(game)).toEqual(times(4, ".........#"));
    expect(outlined(game.taps(Cw, Left))).toEqual(times(4, ".........#"));
    expect(outlined(game.tap(Hold))).toEqual(times(2, "##........"));
    expect(outlined(game.tap(Hard)).join("")).toMatch(/^(\.*#){4}\.*$/);
  });

  it.each(["mode practice", "mode marathon; setting hint on"])("is absent with: %s", (setUp) => {
    expect(outlined(gameOf(setUp, SET_UP))).toEqual([]);
  });
});
