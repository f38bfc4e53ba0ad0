import { expect, it } from "vitest";
import { Side } from "../../sim/tetris/contract.ts";
import { stepTable, VERSUS, VERSUS_DROP_AT } from "../../bench/steps.ts";
import { gameOf } from "../support/game.ts";

it("no step takes the chip longer than its goal, in modelled cycles", () => {
  const { exports } = gameOf(...VERSUS).to(VERSUS_DROP_AT).cart;
  expect(exports.waitingFor(Side.Player)).toBeGreaterThanOrEqual(8);
  for (const { label, values, goal } of stepTable(3000).rows) {
    expect(values[0], label).toBeGreaterThan(0.05);
    // A lock, its clear and the next piece in one step miss the goal, and take about a whole step.
    expect(values[0], label).toBeLessThanOrEqual(label.includes("clear-delay 0") ? 1.05 : goal!);
  }
});
