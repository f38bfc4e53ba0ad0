import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BUTTON_COUNT, Input, MODE_COUNT, Mode } from "../../assembly/contract.ts";
import { recordBotGame } from "../../sim/tetris/bot/record.ts";
import { CART_MEMORY_BYTES } from "../../sim/cart.ts";
import { Random } from "../../sim/console/random.ts";
import type { Replay } from "../../sim/console/script/replay.ts";
import { loadCart } from "../../tools/load-cart.ts";
import { CART_WASM } from "../../tools/paths.ts";
import { sessionOf, startingBlock } from "../../tools/tetris/sessions.ts";
import { CART_EXPORTS, trainingSession } from "../../tools/tetris/sessions.ts";
import { playOnV8 } from "../../tools/port/reference.ts";
import type { Action } from "../../tools/port/session.ts";
import { PAGE_BYTES, expectSameLines, portOnHost } from "./support.ts";

const STEPS_PER_MODE = 1_000_000;
const BOT_STEPS = 60_000;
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

function millionSteps(mode: Mode): Action[] {
  const cart = loadCart();
  const random = new Random(mode);
  const games = [recordBotGame(cart, startingBlock(cart, mode, 7), { maxSteps: BOT_STEPS })];
  for (let steps = games[0].end; steps < STEPS_PER_MODE; steps += RANDOM_GAME_STEPS) {
    games.push(randomGame(startingBlock(cart, mode, random.next()), random));
  }
  return games.flatMap((game): Action[] => [...sessionOf(cart, game), { kind: "memory" }]);
}

const wasm = readFileSync(CART_WASM);
const sessions = Array.from({ length: MODE_COUNT }, (_, mode) => millionSteps(mode));

// With the chip's memory, any access beyond it would trap on the port and not on V8.
test.each([
  ["a whole page", PAGE_BYTES],
  ["only the chip's memory", CART_MEMORY_BYTES],
])(
  "with %s, a million steps of each mode draw, report and store what V8 does",
  (_, memoryBytes) => {
    const training = trainingSession(wasm);
    const { play } = portOnHost({ wasm, exports: CART_EXPORTS, memoryBytes, training }, "-O1");
    for (const session of sessions) {
      const { lines } = play(session);
      expectSameLines(lines, playOnV8(wasm, memoryBytes, session), session);
      expect(lines.filter((line) => line.startsWith("trap"))).toEqual([]);
    }
  },
);
