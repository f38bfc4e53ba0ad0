// Short forms of the benchmark's games.
import { expect, it } from "vitest";
import { attackRate, beats, playDemo, seedsUpTo } from "../../bench/bot.ts";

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
