import { expect, it } from "vitest";
import { BlockKind } from "../../assembly/console/contract.ts";
import { storedBlocks } from "../support/fixtures.ts";
import { Game, gameOf } from "../support/game.ts";

const wantsLog = ({ cart }) => Boolean(cart.exports.wantsLog());
const reopened = ({ cart }) => new Game(cart.save(BlockKind.Stored));

it("the log is off by default", () => {
  expect(wantsLog(new Game(null))).toBe(false);
});

it("a log that the player turns on stays on, save after save", () => {
  expect(wantsLog(reopened(reopened(gameOf("setting log on"))))).toBe(true);
});

it.each(storedBlocks())(
  "%s, from when the log was on by default, opens with it off",
  (_, block) => {
    const game = new Game(block);
    expect([wantsLog(game), wantsLog(reopened(game))]).toEqual([false, false]);
  },
);
