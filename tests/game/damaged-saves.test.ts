// No block, however it came about, makes the cart trap, hang, draw off the screen or write beyond
// the chip's memory. The screen throws on a bad call, the guarded cart traps beyond its memory, and
// a hang runs into the test's time limit.
import { describe, expect, it } from "vitest";
import {
  BLOCK_BYTES,
  BlockKind,
  Mode,
  MODE_COUNT,
  Piece,
  Report,
  Setting,
  SETTING_COUNT,
  State,
} from "../../sim/tetris/contract.ts";
import type { Random } from "../../sim/console/random.ts";
import { MODES } from "../support/game.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { Click, Hard, Pause, Retry, SOLO_MODES } from "../support/game.ts";
import { BUTTONS, forSeeds, mash, randomStart, STEERING } from "../support/random-play.ts";
import {
  bitsOf,
  BOARD,
  FIELDS,
  seal,
  setBit,
  withFields,
  withSection,
} from "../support/save-block.ts";
import { WatchedScreen } from "../support/watched-screen.ts";

const screen = new WatchedScreen();
const cart = loadCart(screen);
const { exports } = cart;

function goodSave(random: Random): Uint8Array {
  cart.start(randomStart(random, random.pick(SOLO_MODES)));
  for (const inputs of mash(random, STEERING, random.below(2000))) exports.step(inputs);
  return cart.save(random.pick([BlockKind.Stored, BlockKind.Snapshot]));
}

describe("these give the defaults", () => {
  const withByte = (block: Uint8Array, at: number, change: (byte: number) => number) =>
    block.with(at, change(block[at]));

  it.each<[string, (good: Uint8Array, random: Random) => Uint8Array]>([
    ["erased flash", (good) => good.fill(0xff)],
    ["zeros", (good) => good.fill(0)],
    ["another program's data", (_, random) => random.bytes(BLOCK_BYTES)],
    [
      "a changed byte",
      (good, random) =>
        withByte(good, random.below(BLOCK_BYTES), (byte) => byte ^ (1 + random.below(255))),
    ],
    ["a write cut short", (good, random) => good.fill(0xff, random.below(BLOCK_BYTES - 1))],
    ["a later format", (good) => seal(withByte(good, 3, () => 3))],
  ])("%s", (_, damage) => {
    const fresh = loadCart();
    fresh.start(null, 7);
    forSeeds(30, (random) => {
      expect(cart.start(damage(goodSave(random), random), 7) & Report.Loaded).toBe(0);
      expect(cart.save(BlockKind.Snapshot)).toEqual(fresh.save(BlockKind.Snapshot));
    });
  });
});

it("a reach beyond the chip's memory would trap here", () => {
  const { exports, info } = loadCart();
  expect(() => exports.setUpPiece(info.memoryBytes, Piece.I)).toThrow(/out of bounds/);
});

function expectValuesInRange(): void {
  const { mode, score, lines, level, playedMs, board, active } = resultOf(cart);
  for (const [x, y] of active?.cells ?? []) expect(exports.cellAt(x, y)).toBe(Piece.None);
  expect(MODES.has(mode)).toBe(true);
  expect(board.join("")).toMatch(/^[.IOTSZJLX]{200}$/);
  expect(Math.min(score, 9_999_999 - score, lines, level - 1, playedMs)).toBeGreaterThanOrEqual(0);
  for (let setting = 0; setting < SETTING_COUNT; setting++) {
    expect(exports.setting(setting)).toBeGreaterThanOrEqual(exports.lowestSetting(setting));
    expect(exports.setting(setting)).toBeLessThanOrEqual(exports.highestSetting(setting));
  }
}

/** Gives whether the block's own game was taken. */
function expectToPlayOn(block: Uint8Array, random: Random): boolean {
  screen.beginDraw();
  cart.start(block);
  const taken = exports.playedMs() > 0;
  exports.draw();
  expectValuesInRange();
  const resume = exports.state() === State.Paused ? [Pause] : [];
  for (const inputs of [...resume, ...mash(random, random.pick([STEERING, BUTTONS]), 1500)]) {
    if (exports.step(inputs) & Report.Redraw) exports.draw();
  }
  expectValuesInRange();
  expect(cart.start(cart.save(BlockKind.Snapshot)) & Report.Loaded).toBeTruthy();

  exports.setSetting(Setting.Countdown, 0);
  exports.newGame(Mode.Five);
  const reports = [0, Retry, 0, Click, 0, Hard].map((inputs) => exports.step(inputs));
  expect(reports.at(-1)! & Report.Lock).toBeTruthy();
  return taken;
}

describe("a wild block with a good checksum plays on", () => {
  it.each<[string, (good: Uint8Array, random: Random) => Uint8Array]>([
    [
      "a few wild fields",
      (good, random) => {
        const fields = Array.from({ length: 1 + random.below(5) }, () => random.pick(FIELDS));
        const values = fields.map((field) => [
          field,
          random.pick([0, 1, -1, -1 >>> random.below(32), random.next()]),
        ]);
        return withFields(good, Object.fromEntries(values));
      },
    ],
    [
      "wild bits anywhere",
      (good, random) => {
        for (let bits = 1 + random.below(12); bits > 0; bits--)
          setBit(good, 88 + random.below(8 * 200), random.below(2));
        return seal(good);
      },
    ],
    [
      "every counter at its end",
      (good, random) =>
        withFields(good, {
          score: 9_999_999,
          lines: 99_999,
          combo: 255,
          pieces: -1,
          finesse: -1,
          playedMs: 2 ** 30 - 1 - random.below(1000),
          swaps: random.below(4),
        }),
    ],
    [
      "a piece anywhere, in any mode",
      (good, random) =>
        withFields(good, {
          place: random.below(512),
          rotation: random.below(4),
          mode: random.pick([random.below(MODE_COUNT), 31]),
        }),
    ],
    [
      "a board of full rows",
      (good, random) => {
        const fullRow = bitsOf(parseInt("1111111111", 9), 32);
        return withSection(
          good,
          BOARD,
          Array(1 + random.below(22))
            .fill(fullRow)
            .flat(),
        );
      },
    ],
  ])("%s", (_, forge) => {
    let taken = 0;
    forSeeds(60, (random) => {
      if (expectToPlayOn(forge(goodSave(random), random), random)) taken++;
    });
    expect(taken, "blocks whose game was not refused").toBeGreaterThan(5);
  });
});
