// Today's cart against the one that 5c828fb built, step by step, in every mode. Never remake that file.
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import {
  BlockKind,
  Page,
  Report,
  Setting,
  SETTING_COUNT,
  Side,
  State,
} from "../../sim/tetris/contract.ts";
import { Cart } from "../../sim/tetris/tetris-host.ts";
import type { Random } from "../../sim/console/random.ts";
import { blockOfSetUp } from "../../sim/tetris/dialect.ts";
import { recordsOf } from "../../sim/tetris/records.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { Flip, LimitLeft, LimitRight, Menu, MODES, Pause, Retry } from "../support/game.ts";
import { EVERYTHING, forSeeds, mashWithBot, randomHandling } from "../support/random-play.ts";
import { randomSetUp, STEERING } from "../support/random-play.ts";
import { IS_FULL } from "../support/sweep.ts";

const SEEDS = IS_FULL ? 60 : 4;
const STEPS = 20_000;
const PLAY = [...STEERING, ...STEERING, Flip, LimitLeft, LimitRight];

const frozen = new WebAssembly.Module(
  readFileSync(new URL("../fixtures/tetris-revision-2.wasm", import.meta.url)),
);
const [today, released, rival] = [loadCart(), new Cart(frozen), new Cart(frozen)];
released.declared = rival.declared = today.declared;

function setUp(random: Random, mode: string): string[] {
  const lines = [...randomSetUp(random, mode), ...randomHandling(random), "setting log off"];
  lines.push(`setting hint ${random.pick(["on", "off"])}`);
  return lines.map((line) => line.replaceAll(";", "\n"));
}

function contentsOf(cart: Cart) {
  const { setting, notice, waitingFor, menuPage, menuRow } = cart.exports;
  return {
    ...resultOf(cart),
    // Defaults used to turn the log on.
    settings: cart.declared.settings.map((_, which) => which !== Setting.Log && setting(which)),
    records: [...MODES.values()].map((mode) => recordsOf(cart, mode)),
    others: [notice(), waitingFor(Side.Player), menuPage(), menuRow()],
  };
}

function expectSame(): void {
  expect(contentsOf(today)).toEqual(contentsOf(released));
  // Settings scrolls in another way, the self-test has the real layout, and two pauses say more.
  const { menuPage, state, awaitsRival, pointsToStats } = today.exports;
  if ([Page.Settings, Page.SelfTest].includes(menuPage())) return;
  if (!menuPage() && state() === State.Paused && (awaitsRival() || pointsToStats())) return;
  const [now, then] = [today, released].map((cart) => {
    cart.draw();
    return Buffer.from(cart.screen.picture.rgba);
  });
  expect(now.equals(then), "the pictures are the same").toBe(true);
}

function sentBy({ exports }: Cart): number[] {
  const bytes = [];
  for (let byte; (byte = exports.transmit!()) >= 0;) bytes.push(byte);
  return bytes;
}

/** In Link, both play against the same third cart. */
function exchangeWithRival(inputs: number): void {
  const [now, then] = [sentBy(today), sentBy(released)];
  if (`${now}` !== `${then}`) throw new Error("they send different bytes");
  for (const byte of then) rival.exports.receive!(byte);
  rival.exports.step(rival.exports.state() === State.GameOver ? inputs & Retry : inputs);
  for (const byte of sentBy(rival))
    for (const cart of [today, released]) cart.exports.receive!(byte);
}

/** Gives how many pieces were locked. */
function expectSameGames(random: Random, mode: string, inputs: number[]): number {
  let [locks, step] = [0, 0];
  rival.start(blockOfSetUp(["mode link", "seed 99"], rival));
  for (let levels of mashWithBot(released, random, inputs, STEPS)) {
    if (today.exports.state() === State.GameOver && !random.below(300)) levels = Retry;
    // Any input but these would end the demo at once.
    if (mode === "demo" && step < STEPS / 2) levels &= Pause;
    const [now, then] = [today, released].map(({ exports }) => exports.step(levels));
    // Given Pause and Menu at once, the release resumed for no time at all, and reported that.
    const ignored = levels & Menu ? Report.Pause | Report.Resume | Report.Save : 0;
    if ((now ^ then) & ~ignored) throw new Error(`step ${step} reports ${now}, and not ${then}`);
    if (mode === "link") exchangeWithRival(levels);
    // For a script, Fast preset and Defaults have come to ask first.
    const isOnPreset = today.exports.menuRow() >= SETTING_COUNT;
    if (isOnPreset && !inputs.includes(Menu)) break;
    if (now & Report.Lock) locks++;
    if (++step % 1999 === 0) expectSame();
  }
  expectSame();
  return locks;
}

describe.each([...MODES.keys()])("%s", (mode) => {
  it("plays a script as released", () => {
    let locks = 0;
    forSeeds(SEEDS, (random) => {
      const lines = setUp(random, mode);
      for (const cart of [today, released]) cart.start(blockOfSetUp(lines, cart));
      locks += expectSameGames(random, mode, [...PLAY, Pause]);
    });
    expect(locks).toBeGreaterThan(5 * SEEDS);
  });

  it("replays a recording as released, through the menu too, and opens its save", () => {
    forSeeds(SEEDS, (random) => {
      const block = blockOfSetUp(setUp(random, mode), released);
      for (const cart of [today, released]) cart.start(block);
      expectSameGames(random, mode, [...PLAY, ...PLAY, ...EVERYTHING]);

      const stored = released.save(BlockKind.Stored);
      expect(today.start(stored, 5)).toBe(released.start(stored, 5));
      expectSame();
    });
  });
});
