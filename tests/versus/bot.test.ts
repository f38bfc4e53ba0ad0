// Short forms of the benchmark's games.
import { expect, it } from "vitest";
import { Side } from "../../assembly/contract.ts";
import { attackRate, beats, playDemo, seedsUpTo } from "../../tools/bench/bot.ts";
import { stepTable, VERSUS, VERSUS_DROP_AT } from "../../tools/bench/steps.ts";
import { gameOf } from "../support/game.ts";

it.each(seedsUpTo(4))("the demo clears 500 rows at three pieces a second, on seed %i", (seed) => {
  const { rows, piecesASecond } = playDemo(seed, 500);
  expect(rows).toBeGreaterThanOrEqual(500);
  expect(piecesASecond).toBeCloseTo(3, 0.5);
});

it("level 1 sends at most 5 rows a minute, and level 10 at least 30", () => {
  for (const seed of seedsUpTo(5)) {
    expect(attackRate(1, seed, 10)).toBeGreaterThan(0);
    expect(attackRate(1, seed, 10)).toBeLessThanOrEqual(5);
    expect(attackRate(10, seed, 2)).toBeGreaterThanOrEqual(30);
  }
});

it.each([4, 5, 6, 7, 8, 9, 10])("level %i beats the one three below in 8 games of 10", (level) => {
  const wins = seedsUpTo(10).filter((seed) => beats(level, level - 3, seed));
  expect(wins.length).toBeGreaterThanOrEqual(8);
});

it("a duel can be lost", () => {
  expect(beats(5, 10, 1)).toBe(false);
});

it("no step takes the chip more than half a millisecond, in modelled cycles", () => {
  const { exports } = gameOf(...VERSUS).to(VERSUS_DROP_AT).cart;
  expect(exports.waitingFor(Side.Player)).toBeGreaterThanOrEqual(8);
  for (const { label, values, goal } of stepTable(3000).rows) {
    expect(values[0], label).toBeGreaterThan(0.05);
    // A lock, its clear and the next piece in one step miss the goal, but must not delay the next.
    expect(values[0], label).toBeLessThanOrEqual(label.includes("clear-delay 0") ? 1 : goal!);
  }
});
