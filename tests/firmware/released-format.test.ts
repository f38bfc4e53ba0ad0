// The fixture is the two save pages as version 1.0.0 wrote them on the virtual board. Players'
// boards hold the like, so every later version must open it: never make it again.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Mode, Setting } from "../../assembly/contract.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import { cartOn, gameBoard } from "./support.ts";

test("save pages of format 1 give their game, settings and records", () => {
  const savePages = readFileSync(new URL("../fixtures/save-pages-format-1.bin", import.meta.url));
  const cart = cartOn(gameBoard({ savePages }));
  expect(resultOf(cart)).toMatchObject({
    mode: "marathon",
    state: "paused",
    score: 72,
    playedMs: 3769,
    active: { piece: "J", rotation: 1 },
    hold: "Z",
    next: ["S", "T"],
    board: [...Array(18).fill(".........."), "........L.", "IIII..LLL."],
  });
  expect(cart.exports.setting(Setting.RepeatDelay)).toBe(183);
  expect(cart.exports.setting(Setting.Stats)).toBe(1);
  expect(cart.exports.recordOf(Mode.Marathon, 0)).toBe(226);
});
