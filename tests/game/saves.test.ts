import { describe, expect, it } from "vitest";
import { BlockKind, Report, State } from "../../sim/tetris/contract.ts";
import type { Random } from "../../sim/console/random.ts";
import { Button3, Button4, Button5, Button7, Click, Cw, doomed, Game } from "../support/game.ts";
import {
  gameOf,
  Hard,
  Hold,
  Left,
  MODE_NAMES,
  Pause,
  Retry,
  SOLO_MODES,
  SRS_MODES,
} from "../support/game.ts";
import { change, choose, openMenu, select } from "../support/menu.ts";
import { firstDifference } from "../support/pixels.ts";
import { forSeeds, mash, randomStart, STEERING } from "../support/random-play.ts";
import { boardWith, LETTERS, rows, times } from "../support/shapes.ts";

/** Stores the running game, and expects it to come back paused and go on like the original. */
function expectToGoOn(original: Game, random: Random): void {
  const loaded = new Game(original.stored(), { seed: random.next() }).wait(20);
  expect(loaded.startReport & Report.Loaded).toBeTruthy();
  original.set(Pause).set(0).wait(40);
  expect(loaded.result).toEqual({ ...original.result, state: "paused" });
  expect(firstDifference(loaded.picture(), original.picture())).toBeUndefined();

  for (const inputs of [Pause, ...mash(random, STEERING, 6000)]) {
    const [a, b] = [original, loaded].map(({ cart }) => cart.exports.step(inputs));
    // A call-out is not stored, so only the original redraws when it goes.
    if ((a ^ b) & ~Report.Redraw) throw new Error(`the reports differ: ${a} and ${b}`);
  }
  expect(loaded.result).toEqual(original.result);
}

describe("a stored game comes back paused and goes on exactly as it would have", () => {
  it.each(SOLO_MODES)("from any moment of %s", (mode) => {
    let running = 0;
    forSeeds(20, (random) => {
      const game = new Game(randomStart(random, mode));
      for (const inputs of mash(random, STEERING, random.below(3000))) game.set(inputs);
      if (game.cart.exports.state() === State.GameOver) return;
      if (game.set(0).result.state === "game-over") return;
      running++;
      expectToGoOn(game, random);
    });
    expect(running).toBeGreaterThan(12);
  });

  it.each(SRS_MODES)("from a flash of %s, with a turn and a hold to come", (mode) => {
    forSeeds(5, (random) => {
      const game = gameOf(`mode ${mode}; pieces O T J`, rows(times(4, "XXXX..XXXX")));
      expectToGoOn(
        game
          .taps(Hard, Hold | Cw)
          .wait(random.below(80))
          .is({ state: "spawn" }),
        random,
      );
    });
  });

  it.each(MODE_NAMES)("with 200 scripted pieces on a full board of %s", (mode) => {
    forSeeds(2, (random) => {
      const pieces = Array.from({ length: 200 }, () => random.pick(LETTERS));
      const stack = rows(times(2, "XXX....XXX"), times(18, "IOTSZJLXX."));
      const game = gameOf(`mode ${mode}; active I 0 3 0; pieces ${pieces.join(" ")}`, stack);
      const loaded = new Game(game.stored());

      // Emptying the board after each piece lets all 200 come.
      const dealt = [];
      for (loaded.taps(Pause, Click); dealt.length < 200; dealt.push(loaded.active![0])) {
        for (let cell = 0; cell < 200; cell++)
          loaded.cart.exports.setUpCell(cell % 10, Math.floor(cell / 10), 0);
        loaded.taps(Left, Hard);
      }
      expect(dealt).toEqual(pieces);
      expectToGoOn(game, random);
    });
  });
});

describe("at power-up", () => {
  it.each(MODE_NAMES)("a finished game of %s gives way to a new one, running", (mode) => {
    const level = ["classic", "five"].includes(mode) ? 1 : 6;
    const over = gameOf(doomed(mode), level > 1 ? "level 6" : "").taps(Click, Hard);
    const game = new Game(over.is({ state: "game-over" }).stored());
    game.is({ mode, level, state: "falling", score: 0, playedMs: 0, board: boardWith() });
  });

  it("the seed decides the new game, and the games after a stored one", () => {
    const seeds = [1, 2, 3, 4, 5, 6];
    const stack = (game: Game) => game.taps(...Array(7).fill(Hard)).result.board.join();
    const distinct = (play: (seed: number) => Game) =>
      new Set(seeds.map((seed) => stack(play(seed)))).size;
    const [over, running] = [gameOf(doomed()).tap(Hard).stored(), gameOf().stored()];
    expect(distinct((seed) => new Game(null, { seed }))).toBe(6);
    expect(distinct((seed) => new Game(over, { seed }))).toBe(6);
    expect(distinct((seed) => new Game(running, { seed }).tap(Retry))).toBe(6);
    expect(distinct((seed) => new Game(running, { seed }).tap(Pause))).toBe(1);
  });

  it("a snapshot goes on without a pause", () => {
    const game = gameOf("mode arcade").to(1234);
    expect(new Game(game.cart.save(BlockKind.Snapshot)).result).toEqual(game.result);
  });
});

describe("a save is asked for", () => {
  const saves = (game: Game) => game.stepsWith(Report.Save);

  it("on a pause, and not at power-up or on a resume", () => {
    const game = gameOf().tap(Button4, 100).tap(Button4, 5000).tap(Pause, 6000);
    expect(saves(game)).toEqual([120, 6000]);
    for (const block of [null, game.stored()])
      expect(new Game(block).startReport & Report.Save).toBe(0);
  });

  it.each(MODE_NAMES)("at the end of %s", (mode) => {
    expect(saves(gameOf(doomed(mode)).tap(Click).tap(Hard, 100).wait(2000))).toEqual([100]);
  });

  it("on a changed setting or map, and not on a walk through the menu", () => {
    const game = choose(openMenu(gameOf()), "Settings").tap(Button3);
    expect(saves(game)).toHaveLength(1);
    expect(saves(game.press(Button7)).slice(1)).toEqual([game.now]);
    choose(game.release(Button7).tap(Button4), "Remap").taps(1, 2, 4, 8, 16);
    expect(saves(game.press(32)).slice(2)).toEqual([game.now]);
  });

  it("when a new game replaces the saved one, so that the mode last played comes back", () => {
    const game = change(openMenu(gameOf(doomed()).tap(Button5)), "Mode", "Ultra");
    select(game, "Start").press(Button5);
    expect(saves(game).at(-1)).toBe(game.now);
  });

  it("in play only at a lock: the first one 60 s or more after the last save", () => {
    const game = gameOf(`pieces ${"I ".repeat(40)}`)
      .to(200_000)
      .is({ state: "game-over" });
    const locks = game.stepsWith(Report.Lock);
    const first = locks.find((step) => step >= 60_000)!;
    const second = locks.find((step) => step >= first + 60_000)!;
    expect(saves(game)).toEqual([first, second, locks.at(-1)]);
  });
});
