import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BUTTON_COUNT, Input, MODE_COUNT, Mode } from "../../sim/tetris/contract.ts";
import { recordBotGame } from "../../sim/tetris/bot/record.ts";
import { Random } from "../../sim/console/random.ts";
import type { Replay } from "../../sim/console/script/replay.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { NAMED_CART_WASM } from "../../sim/tetris/files.ts";
import { hostFor, sessionOf, startingBlock } from "../../scripts/tune/tetris-sessions.ts";
import { subjectOf } from "../../bench/engines/subject.ts";
import { playOnV8 } from "../../scripts/tune/v8-reference.ts";
import type { Action } from "../../scripts/tune/runner.ts";
import { expectSameLines, playOnHost } from "./support.ts";

const STEPS_PER_MODE = 140_000;
const BOT_STEPS = 40_000;
/** Random presses find the menu and may leave the mode, so they start afresh this often. */
const RANDOM_GAME_STEPS = 20_000;
const INPUT_COUNT = Math.log2(Input.Menu) + 1;

/** Taps, bounces and long holds: mostly of the board's buttons, sometimes of the direct actions. */
function randomGame(block: Uint8Array, random: Random): Replay {
  const changes = [];
  const inputCount = random.pick([BUTTON_COUNT, BUTTON_COUNT, INPUT_COUNT]);
  for (let at = 1; at <= RANDOM_GAME_STEPS; at += 1 + random.below(random.pick([4, 60, 60, 700]))) {
    const one = () => (random.below(3) === 0 ? 0 : 1 << random.below(inputCount));
    changes.push({ at, inputs: random.below(4) === 0 ? one() | one() : one() });
  }
  return { block, changes, end: RANDOM_GAME_STEPS };
}

function manySteps(mode: Mode): Action[] {
  const cart = loadCart();
  const random = new Random(mode);
  const games = [recordBotGame(cart, startingBlock(cart, mode, 7), { maxSteps: BOT_STEPS })];
  for (let steps = games[0].end; steps < STEPS_PER_MODE; steps += RANDOM_GAME_STEPS) {
    games.push(randomGame(startingBlock(cart, mode, random.next()), random));
  }
  return games.flatMap((game): Action[] => [...sessionOf(loadCart(), game), { kind: "memory" }]);
}

const wasm = readFileSync(NAMED_CART_WASM);
const subject = subjectOf(wasm, hostFor(wasm, loadCart().info.memoryBytes));
const modes = Array.from({ length: MODE_COUNT }, (_, mode): [string, Mode] => [Mode[mode], mode]);

// An access beyond the cart's memory would trap on the port and not on V8.
test.each(modes)("many steps of %s draw, report and store what V8 does", (_, mode) => {
  const session = manySteps(mode);
  const { lines } = playOnHost(subject, session);
  expectSameLines(lines, playOnV8(wasm, subject.host.memoryBytes, session), session);
  expect(lines.filter((line) => line.startsWith("trap"))).toEqual([]);
});
