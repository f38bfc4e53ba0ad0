// Today's cart against the frozen one of the first release, which is the oracle for both.
import { describe, expect, it } from "vitest";
import { BlockKind, BUTTON_COUNT, Report, State } from "../../sim/tetris/contract.ts";
import type { Cart } from "../../sim/tetris/tetris-host.ts";
import type { Random } from "../../sim/console/random.ts";
import { blockOfSetUp } from "../../sim/tetris/dialect.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import { loadCart, loadDialect } from "../../cli/load-tetris.ts";
import { Button1, Button3, Button4, Button8, MODE_NAMES, Pause } from "../support/game.ts";
import { Retry } from "../support/game.ts";
import { forSeeds, mashWithBot, randomSetUp, STEERING } from "../support/random-play.ts";
import { LETTERS } from "../support/shapes.ts";

const today = loadCart();
const released = loadDialect().cartFor(Uint8Array.of(0, 0, 0, 1));
// So that scripts can set it up too.
released.declared = today.declared;

const INPUTS = [...STEERING, ...STEERING, Button1, Button3, Button4, Button8, Pause, Retry];

function setUp(random: Random, mode: string): string[] {
  return [
    ...randomSetUp(random, mode),
    `setting repeat-delay ${50 + random.below(284)}`,
    `setting repeat-rate ${17 + random.below(134)}`,
    `setting long-press ${150 + random.below(351)}`,
    ...Array.from({ length: random.below(8) }, () => `pieces ${random.pick(LETTERS)}`),
  ].map((line) => line.replaceAll(";", "\n"));
}

/** Plays both until the menu, which has changed, opens. Gives how many pieces were locked. */
function expectSameGames(random: Random, steps: number): number {
  let locks = 0;
  for (const levels of mashWithBot(today, random, INPUTS, steps)) {
    const inputs = today.exports.state() === State.GameOver && !random.below(300) ? Retry : levels;
    const [now, then] = [today, released].map(({ exports }) => exports.step(inputs));
    // More of the picture changes today, as timed modes show their clock.
    if ((now ^ then) & ~Report.Redraw) throw new Error(`the reports differ: ${now} and ${then}`);
    if (today.exports.isMenuOpen()) break;
    if (now & Report.Lock && ++locks % 4 === 0) expectSameResult();
  }
  expectSameResult();
  return locks;
}

function expectSameResult(): void {
  const { next, ...then } = resultOf(released);
  const now = resultOf(today);
  expect({ ...now, pieces: undefined, finesse: undefined, next: undefined }).toEqual(then);
  expect(now.next.slice(0, 2)).toEqual(next);
}

describe.each(MODE_NAMES)("%s", (mode) => {
  it.each([
    ["none of the new settings", []],
    ["five previews", ["setting previews 5"]],
  ])("a script with %s plays as released, restarts included", (_, more) => {
    let locks = 0;
    forSeeds(12, (random) => {
      const lines = setUp(random, mode);
      today.start(blockOfSetUp([...lines, ...more], today));
      released.start(blockOfSetUp(lines, released));
      locks += expectSameGames(random, 20_000);
    });
    expect(locks).toBeGreaterThan(200);
  });

  it("a block of format 1 from any moment opens whole, and goes on as released", () => {
    const preferences = ({ exports }: Cart) => [
      Array.from({ length: 7 }, (_, which) => exports.setting(which)),
      Array.from({ length: BUTTON_COUNT }, (_, job) => exports.buttonFor(job)),
      Array.from({ length: 30 }, (_, index) => exports.recordOf(Math.floor(index / 5), index % 5)),
    ];
    forSeeds(15, (random) => {
      const lines = setUp(random, mode);
      today.start(blockOfSetUp(lines, today));
      released.start(blockOfSetUp(lines, released));
      expectSameGames(random, random.below(12_000));

      const stored = released.save(BlockKind.Stored);
      expect(today.start(stored, 5)).toBe(released.start(stored, 5));
      expect(preferences(today)).toEqual(preferences(released));
      expectSameResult();

      const snapshot = released.save(BlockKind.Snapshot);
      expect(today.start(snapshot)).toBe(released.start(snapshot));
      expectSameGames(random, 3000);
    });
  });
});
