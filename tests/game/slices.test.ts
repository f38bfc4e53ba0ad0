// Drawing and saving a little at a time, with steps in between.
import { describe, expect, it } from "vitest";
import { BlockKind, Report } from "../../sim/tetris/contract.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { blockOf, Button4, doomed, Game, gameOf, Hard, Hold, Left, Menu } from "../support/game.ts";
import { Pause, Retry, Right, SOLO_MODES } from "../support/game.ts";
import { change, choose, openMenu } from "../support/menu.ts";
import { firstDifference, readCells } from "../support/pixels.ts";
import { BUTTONS, EVERYTHING, forSeeds, mash, mashWithBot } from "../support/random-play.ts";
import { randomStart, STEERING } from "../support/random-play.ts";
import { boardWith, LETTERS, rows, times } from "../support/shapes.ts";
import { WatchedScreen } from "../support/watched-screen.ts";
import { sampleOf } from "../support/sweep.ts";

const screen = new WatchedScreen();
const cart = loadCart(screen);
const { exports } = cart;
const other = loadCart();

const tap = (input: number) => [input, 0].forEach((inputs) => exports.step(inputs));

describe("drawSlice", () => {
  it.each(sampleOf([...SOLO_MODES, "demo", "versus"], 3))(
    "however it is interrupted in %s, ends on the picture of draw",
    (mode) => {
      for (const inputs of [STEERING, [...BUTTONS, Pause, Pause], EVERYTHING]) {
        forSeeds(1, (random) => {
          cart.start(randomStart(random, mode));
          const stepsForSlice = random.pick([1, 4, 30]);
          for (const levels of mashWithBot(cart, random, inputs, 5000)) {
            exports.step(levels);
            if (!random.below(stepsForSlice)) exports.drawSlice();
            if (random.below(400)) continue;
            if (random.below(4)) while (exports.drawSlice());
            else exports.draw();
            other.restore(cart.snapshot());
            other.exports.draw();
            expect(firstDifference(screen.picture, other.screen.picture)).toBeUndefined();
          }
        });
      }
    },
  );

  it.each([
    ["a pause", [Pause], [Pause]],
    ["the menu", [Menu], [Retry]],
    ["four rows", [], [Hard]],
  ])("after %s, paints the piece first and the rest in small parts", (_, before, after) => {
    const stack = rows(times(6, "IOTSZJLIO."), times(4, "XXXXXXXXX."));
    cart.start(
      blockOf("mode marathon; setting clear-delay 0; setting stats on; active I 1 7 5", stack),
    );
    before.forEach(tap);
    exports.draw();
    [...after, Left].forEach(tap);

    const sizes = [];
    for (let more = true; more; sizes.push(screen.painted)) {
      screen.beginDraw();
      more = Boolean(exports.drawSlice());
      const { piece, cells } = resultOf(cart).active!;
      const shown = readCells(screen.picture);
      for (const [x, y] of cells) if (y >= 0) expect(shown[y][x]).toBe(piece);
    }
    expect(sizes.length).toBeGreaterThan(15);
    expect(Math.max(...sizes.slice(1))).toBeLessThanOrEqual(400);
  });

  it("shows a move and its ghost whole in the first slice", () => {
    cart.start(blockOf("mode marathon; active T 0 3 5"));
    exports.draw();
    tap(Right);
    exports.drawSlice();
    expect(readCells(screen.picture)).toEqual(boardWith("t 0 4 18", "T 0 4 5"));
  });
});

it("a preview or the held piece changes to any other with no pixel painted twice", () => {
  for (const first of LETTERS) {
    const pieces = LETTERS.map((second) => `${first} ${second}`).join(" ");
    cart.start(blockOf(`mode practice; setting previews 5; pieces ${pieces} ${pieces}`));
    exports.draw();
    for (const input of Array(7).fill([Hold, Hard]).flat()) {
      tap(input);
      screen.beginDraw();
      exports.draw();
      expect(screen.repainted()).toBeUndefined();
      for (let cell = 0; cell < 200; cell++) exports.setUpCell(cell % 10, Math.floor(cell / 10), 0);
    }
  }
});

it.each(SOLO_MODES)(
  "saveSlice in %s, with play going on, stores a moment that there was",
  (mode) => {
    let saves = 0;
    forSeeds(3, (random) => {
      cart.start(randomStart(random, mode));
      const momentOf = (host: typeof cart) => JSON.stringify({ ...resultOf(host), state: "" });
      let moments = new Set<string>();
      for (const levels of mash(random, [...STEERING, Hard, Pause], 900)) {
        exports.step(levels);
        if (resultOf(cart).state === "game-over") break;
        moments.add(momentOf(cart));
        if (!random.below(500)) exports.save(BlockKind.Snapshot);
        if (exports.saveSlice()) continue;
        const report = other.start(cart.memory.subarray(exports.block()));
        expect(report & (Report.Loaded | Report.GameDropped)).toBe(Report.Loaded);
        expect(moments).toContain(momentOf(other));
        moments = new Set();
        saves++;
      }
    });
    expect(saves).toBeGreaterThan(5);
  },
);

describe("no one is steering", () => {
  const isSteering = (game: Game) => game.cart.exports.isSteering();
  const clearing = (mode: string) => gameOf(`mode ${mode}; active I 0 6 18`, rows("XXXXXX...."));

  it("in a pause, in the menu, after the end and in a countdown", () => {
    expect(isSteering(gameOf().taps(Hard, Left))).toBe(1);
    const idle = [gameOf().tap(Button4), gameOf().tap(Menu), gameOf(doomed()).tap(Hard)];
    for (const game of [...idle, gameOf("mode dig; setting countdown on")])
      expect(isSteering(game)).toBe(0);
  });

  it("in Settings only a second after a change, so that a run of presses costs one erase", () => {
    const game = change(choose(openMenu(gameOf()), "Settings"), "Stats", "on");
    expect([isSteering(game.wait(800)), isSteering(game.wait(200))]).toEqual([1, 0]);
  });

  it("while 40 ms of a flash remain", () => {
    const game = clearing("marathon").set(Hard);
    expect([isSteering(game.wait(110)), isSteering(game.wait(1))]).toEqual([0, 1]);
  });

  it("with no flash, in the step of a clear with no direction held", () => {
    const game = clearing("classic").set(Hard);
    expect([isSteering(game), isSteering(game.wait(1))]).toEqual([0, 1]);
    expect(isSteering(clearing("classic").set(Hard | Right))).toBe(1);
  });
});
