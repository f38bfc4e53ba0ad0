import { describe, expect, it } from "vitest";
import { Mode, Piece } from "../../sim/tetris/contract.ts";
import { blockOf, Cw, Game, gameOf, Hard, Left, Pause, Right } from "../support/game.ts";
import { LEFT_MARGIN, RIGHT_MARGIN } from "../support/pixels.ts";
import { forSeeds } from "../support/random-play.ts";
import { withFields } from "../support/save-block.ts";
import { times } from "../support/shapes.ts";

const garbageOf = (game: Game) => game.result.board.filter((row) => row.includes("X"));

/** Stands an I in the top hole, and sweeps up what is left of it. */
function digOneRow(game: Game): Game {
  const hole = garbageOf(game)[0].indexOf(".");
  game.tap(Cw).taps(...Array(Math.abs(hole - 5)).fill(hole < 5 ? Left : Right));
  game
    .tap(Hard)
    .wait(150)
    .result.board.forEach((row, y) => {
      if (row[hole] === "I") game.cart.exports.setUpCell(hole, y, Piece.None);
    });
  return game;
}

const digging = (...lines: string[]) => gameOf("mode dig", `pieces ${"I ".repeat(30)}`, ...lines);

describe("Dig", () => {
  it.each([150, 0])(
    "has nine rows of 18 at a time, and the last wins, with a clear delay of %i",
    (ms) => {
      const columns = new Set<number>();
      forSeeds(8, (random) => {
        const game = digging(`seed ${random.next()}; setting clear-delay ${ms}`);
        let lastHole = -1;
        for (let left = 18; left > 0; left--) {
          const garbage = garbageOf(game.is({ state: "falling", lines: 18 - left, level: 1 }));
          expect(game.result.board.slice(-Math.min(left, 9))).toEqual(garbage);
          for (const row of garbage) expect(row).toMatch(/^X*\.X*$/);
          expect(garbage[0].indexOf(".")).not.toBe(lastHole);
          columns.add((lastHole = garbage[0].indexOf(".")));
          digOneRow(game);
        }
        game.is({ state: "game-over", won: true, board: times(20, "..........") });
        expect(game.cart.exports.recordOf(Mode.Dig, 0)).toBe(game.result.playedMs);
      });
      expect(columns.size).toBe(10);
    },
  );

  it("counts no row of the player's own", () => {
    const game = digging();
    for (const x of [0, 1, 2, 7, 8, 9]) game.cart.exports.setUpCell(x, 10, Piece.J);
    const before = garbageOf(game);
    expect(garbageOf(game.tap(Hard).wait(150).is({ lines: 1 }))).toEqual(before);
    expect(game.text(RIGHT_MARGIN)).toBe("ROWS 0/18");
  });

  it("deals Marathon's pieces, at level 1's gravity", () => {
    const { active, next } = gameOf("mode marathon; seed 9").to(2500).result;
    gameOf("mode dig; seed 9").to(2500).is({ active, next });
    expect(() => gameOf("mode dig; level 2")).toThrow(/Dig has no levels/);
  });

  it("goes on with the same garbage after a power cut in a flash", () => {
    const game = digging();
    const hole = garbageOf(game)[0].indexOf(".");
    game.tap(Cw).taps(...Array(Math.abs(hole - 5)).fill(hole < 5 ? Left : Right), Hard);
    const loaded = new Game(game.is({ state: "spawn" }).stored(), { seed: 77 }).tap(Pause);
    expect(garbageOf(loaded.wait(200))).toEqual(garbageOf(game.wait(200)));
    expect(garbageOf(loaded)).toHaveLength(9);
  });

  it("keeps no record of a lost game", () => {
    const game = gameOf("mode dig");
    while (game.result.state !== "game-over") game.tap(Hard);
    expect(game.cart.exports.recordOf(Mode.Dig, 0)).toBe(0);
  });
});

describe("a timed mode shows its goal without Stats", () => {
  const margins = (game: Game) => `${game.text(LEFT_MARGIN)}, ${game.text(RIGHT_MARGIN)}`;

  it.each([
    ["sprint", "TIME 1:01, ROWS 12/40"],
    ["ultra", "TIME 0:59, ROWS 12"],
  ])("%s", (mode, text) => {
    const game = new Game(withFields(blockOf(`mode ${mode}`), { lines: 12, playedMs: 60_900 }));
    game.picture();
    expect(margins(game.to(100))).toBe(text);
  });

  it("dig", () => {
    expect(margins(digOneRow(digging()))).toBe("TIME 0:00, ROWS 1/18");
  });
});
