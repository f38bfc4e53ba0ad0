// What holds for the picture in every mode, with the menu and every setting.
import { describe, expect, it } from "vitest";
import { type Input, Report, State } from "../../sim/tetris/contract.ts";
import { pixelAt } from "../../sim/console/picture.ts";
import type { Random } from "../../sim/console/random.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { Menu, SOLO_MODES } from "../support/game.ts";
import { BACKGROUND, firstDifference, pixelsIn } from "../support/pixels.ts";
import { BUTTONS, EVERYTHING, forSeeds, mash, mashWithBot } from "../support/random-play.ts";
import { randomStart, STEERING } from "../support/random-play.ts";
import { WatchedScreen } from "../support/watched-screen.ts";
import { IS_FULL } from "../support/sweep.ts";

const screen = new WatchedScreen();
const cart = loadCart(screen);
const afresh = loadCart();
const { exports } = cart;

const isPlaying = () => exports.state() <= State.Falling;

function levelsOf(random: Random, inputs: Input[]): Iterable<number> {
  return inputs === STEERING ? mashWithBot(cart, random, inputs, 7000) : mash(random, inputs, 7000);
}

/** Plays and draws as a host does, sometimes late, and calls `check` after each draw. */
function playAndDraw(
  random: Random,
  mode: string,
  inputs: Input[],
  check: (wasPlaying: boolean) => void,
): void {
  cart.start(randomStart(random, mode));
  exports.draw();
  const lateness = random.pick([1, 30, 400]);
  let [due, wasPlaying] = [false, !exports.countdownMs()];
  for (const levels of levelsOf(random, inputs)) {
    const report = exports.step(levels);
    due ||= Boolean(report & Report.Redraw);
    wasPlaying &&= !(report & Report.NewGame);
    if (!due || random.below(lateness)) continue;
    screen.beginDraw();
    exports.draw();
    check(wasPlaying);
    [due, wasPlaying] = [false, isPlaying() && !exports.countdownMs()];
  }
}

/** The self-test's border is the one thing that may lie outside columns 4-123. */
function expectBlankSides(): void {
  const border = exports.isMenuOpen() && pixelAt(screen.picture, 0, 0) === 0xffffff ? 1 : 0;
  for (const x of [border, 124]) {
    const side = pixelsIn(screen.picture, [x, border, 4 - border, 160 - 2 * border]);
    expect(side.find((rgb) => rgb !== BACKGROUND)).toBeUndefined();
  }
}

describe.each(IS_FULL ? SOLO_MODES : ["classic", "marathon", "five", "practice"])("%s", (mode) => {
  it.each([
    ["in play", STEERING],
    ["with the buttons", BUTTONS],
    ["in the menu", [...BUTTONS, Menu]],
    ["with every input", EVERYTHING],
  ])("drawn step by step %s, the picture equals one drawn afresh", (_, inputs) => {
    forSeeds(1, (random) =>
      playAndDraw(random, mode, inputs, () => {
        afresh.restore(cart.snapshot());
        afresh.exports.draw();
        expect(firstDifference(screen.picture, afresh.screen.picture)).toBeUndefined();

        expectBlankSides();
      }),
    );
  });

  it("in play, no pixel changes and changes back within one draw", () => {
    forSeeds(2, (random) =>
      playAndDraw(random, mode, STEERING, (wasPlaying) => {
        if (wasPlaying && isPlaying()) expect(screen.flicker(0)).toBeUndefined();
      }),
    );
  });

  it("a step that reports no Redraw leaves nothing to draw", () => {
    for (const inputs of [STEERING, BUTTONS, EVERYTHING]) {
      forSeeds(1, (random) => {
        cart.start(randomStart(random, mode));
        exports.draw();
        for (const levels of levelsOf(random, inputs)) {
          if (exports.step(levels) & Report.Redraw) exports.draw();
          screen.calls = 0;
          exports.draw();
          if (screen.calls) throw new Error(`${screen.calls} things were drawn unasked`);
        }
      });
    }
  });
});
