// The fixtures are what released firmware wrote on the virtual board. Players' boards and files hold
// the like, so every later version must open them: never make them again.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Mode, Setting } from "../../sim/tetris/contract.ts";
import { Playback } from "../../sim/console/playback.ts";
import { readScript } from "../../sim/console/script/read.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import { loadDialect } from "../../cli/load-tetris.ts";
import { blockIn, PROBE_CART, probeBoard } from "./probe.ts";
import { booted, cartOn, gameBoard } from "./support.ts";

const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));

test("save pages of format 1 give their game, settings and records", () => {
  const savePages = fixture("save-pages-format-1.bin");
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

// These two are of one sitting: format 1's pages, a record in Snake, and then five more pieces.
const AFTER_FIVE_MORE = {
  mode: "marathon",
  state: "paused",
  score: 240,
  playedMs: 8169,
  next: ["J", "T"],
  board: [
    ...Array(15).fill(".........."),
    ...["..OO.T....", "..OOTTT.OO", "...SSJJ.OO", "..SS.J..L.", "IIII.JLLL."],
  ],
};

test("save pages of format 2 give each cart its own", () => {
  const savePages = fixture("save-pages-format-2.bin");
  const cart = cartOn(gameBoard({ savePages }));
  expect(resultOf(cart)).toMatchObject(AFTER_FIVE_MORE);
  expect(cart.exports.recordOf(Mode.Marathon, 0)).toBe(226);
  const asSnake = booted(probeBoard({ cart: { ...PROBE_CART, id: 0x9f7d8d53 }, savePages }));
  expect([...blockIn(asSnake, 5)]).toEqual([17, 0, 0, 0, 0]);
});

test("a capture of log format 2 replays to its end", () => {
  const dialect = loadDialect();
  const script = readScript(fixture("capture-2.log"), dialect);
  const player = dialect.cartFor(script.block);
  new Playback(player, script).runTo(script.end);
  expect(resultOf(player)).toMatchObject(AFTER_FIVE_MORE);
});
