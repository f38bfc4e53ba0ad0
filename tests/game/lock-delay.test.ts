import { describe, expect, it } from "vitest";
import { Report } from "../../sim/tetris/contract.ts";
import { Button5, Ccw, Cw, type Game, gameOf, Hard, Left, Pause } from "../support/game.ts";
import { Right, Soft, SRS_MODES } from "../support/game.ts";
import { boardWith, rows, times } from "../support/shapes.ts";

function firstLock(game: Game): number {
  return game.wait(30_000).stepsWith(Report.Lock)[0];
}

/** Presses the inputs in turn, one every `everyMs`. */
function fidget(game: Game, inputs: number[], count: number, everyMs: number): Game {
  const from = game.now;
  for (let index = 0; index < count; index++) {
    game.hold(inputs[index % inputs.length], 1, from + everyMs * (index + 1));
  }
  return game;
}

describe("the lock delay", () => {
  it.each(SRS_MODES)("is 500 ms on the ground in %s", (mode) => {
    expect(firstLock(gameOf(`mode ${mode}; active T 0 3 17`))).toBe(1500);
  });

  it("is as long at the highest speed", () => {
    expect(firstLock(gameOf("mode marathon; level 20; pieces T"))).toBe(19 + 500);
  });

  it.each([
    ["move", Left],
    ["turn", Cw],
  ])("is restarted by a %s", (_, input) => {
    expect(firstLock(gameOf("mode marathon; active T 1 3 17").tap(input, 499))).toBe(999);
  });

  it("is not restarted by a move or a turn that fails", () => {
    const game = gameOf("mode marathon; active I 1 7 16", rows(times(8, "XXXXXXXXX.")));
    expect(firstLock(game.taps(Left, Right, Cw, Ccw))).toBe(500);
  });

  it("is restarted 15 times, and again for the next piece", () => {
    const game = fidget(gameOf("mode marathon; active T 0 0 18; pieces O"), [Right, Left], 19, 100);
    game.to(2000).hold(Soft, 600, 2001).to(2700);
    fidget(game, [Right, Left], 19, 100).wait(200);
    expect(game.stepsWith(Report.Lock)).toEqual([1500 + 500, 2700 + 1500 + 500]);
  });

  it("uses none of the 15 on moves in the air", () => {
    const game = fidget(gameOf("mode marathon; active T 0 3 17"), [Left, Right], 20, 10).to(1000);
    expect(firstLock(fidget(game, [Left, Right], 19, 100))).toBe(1000 + 1500 + 500);
  });

  it("is restarted by a new lowest row, which gives back none of the 15", () => {
    const game = gameOf("mode marathon; active O 0 0 17", rows("XXX......."));
    fidget(game, [Left, Right], 16, 30).tap(Right, 600).tap(Right, 700);
    game.to(1000).has("O 0 2 18");
    expect(firstLock(fidget(game, [Right, Right, Left], 3, 100))).toBe(1500);
  });

  it("stands still in the air", () => {
    // The restarts are spent by step 150. The O hangs beside its ledge from step 300 to 700.
    const game = gameOf("mode marathon; active O 0 0 17", rows("XXX......."));
    fidget(game, [Right, Left], 15, 10).tap(Right, 300).has("O 0 2 17").tap(Left, 700);
    expect(firstLock(game)).toBe(150 + 500 + 400);
  });

  it("stands still in a pause", () => {
    const game = gameOf("mode marathon; active T 0 3 18").tap(Pause, 200).tap(Pause, 3200);
    expect(firstLock(game)).toBe(3500);
  });

  it("is cut short by a short 5 or a hard drop, and never by soft", () => {
    const grounded = () => gameOf("mode marathon; active T 0 3 18");
    expect(firstLock(grounded().hold(Button5, 50, 100))).toBe(150);
    expect(firstLock(grounded().press(Hard, 100))).toBe(100);
    expect(firstLock(grounded().press(Soft, 100))).toBe(500);
  });
});

describe("nobody can stall for ever", () => {
  it("on and off a ledge", () => {
    const game = gameOf("mode marathon; active O 0 1 17", rows("XXX......."));
    fidget(game, [Right, Left], 400, 30);
    expect(game.stepsWith(Report.Lock)[0]).toBeLessThan(12_000);
  });

  it("with floor kicks that never let the piece touch the ground", () => {
    const game = gameOf("mode marathon; active I 0 3 17");
    for (let lifts = 1; lifts <= 15; lifts++) {
      game
        .taps(Cw, Ccw, Left)
        .has("I 0 3 15")
        .to(2000 * lifts)
        .has("I 0 3 17");
    }
    expect(firstLock(game.tap(Cw).has("I 0 3 17"))).toBe(31_500);
  });

  it.each(["T", "I", "S", "L"])("with the floor kicks of %s", (letter) => {
    for (const turns of [[Cw], [Ccw], [Cw, Ccw]]) {
      for (const everyMs of [7, 100, 499]) {
        const game = gameOf(`mode marathon; active ${letter} 0 3 18`);
        fidget(game, turns, Math.ceil(60_000 / everyMs), everyMs);
        expect(game.stepsWith(Report.Lock)[0]).toBeLessThan(60_000);
      }
    }
  });
});

describe("gravity", () => {
  it.each(["classic", "marathon", "arcade"])("is not slowed by turns or moves in %s", (mode) => {
    const busy = fidget(gameOf(`mode ${mode}; pieces T`), [Cw, Left, Ccw, Right], 400, 20).to(8400);
    busy.has(gameOf(`mode ${mode}; pieces T`).to(8400).active);
  });

  it("runs on while the piece is on the ground", () => {
    const game = gameOf("mode marathon; active O 0 0 17", rows("XXX......."));
    game.tap(Left, 400).tap(Right, 800).tap(Right, 1200).tap(Right, 1600);
    game.to(1999).has("O 0 2 17").to(2000).has("O 0 2 18");
  });

  it.each([
    ["classic", 700],
    ["marathon", 1000],
    ["arcade", 800],
  ])("leaves no piece in mid-air when it meets a turn and a drop in %s", (mode, fallMs) => {
    // Flat, the I rests on the post. Upright, it is clear of it.
    const setUp = [
      `mode ${mode}; active I 0 3 ${mode === "marathon" ? 12 : 13}; pieces O`,
      rows(times(5, "...X......")),
    ];
    const game = gameOf(...setUp).press(Cw | Hard, fallMs);
    game.is({ board: boardWith(...times(5, "...X......"), "I 1 3 16") });
    game.has(`O 0 3 ${mode === "marathon" ? -1 : 0}`);

    const soft = gameOf(...setUp)
      .press(Button5, fallMs - 50)
      .set(Cw, fallMs);
    soft.is({ board: boardWith(...times(5, "...X......")) });
    soft.has(`I 1 3 ${mode === "marathon" ? 13 : 14}`);
  });
});
