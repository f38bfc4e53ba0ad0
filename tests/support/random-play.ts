// Seeded inputs, from careful to wild.
import { BUTTON_MASK, Input, MODE_TABLE, State } from "../../sim/tetris/contract.ts";
import { Fingers } from "../../sim/tetris/bot/fingers.ts";
import type { Cart } from "../../sim/tetris/tetris-host.ts";
import { Random } from "../../sim/console/random.ts";
import { blockOf, Button2, Button3, Button4, Button5, Button6, Button7 } from "./game.ts";
import { Ccw, Click, Cw, Hard, Hold, Left, MODES, Right, Soft } from "./game.ts";
import { rows } from "./shapes.ts";

/** These never pause, restart or open the menu, as Button3 would after game over. */
export const STEERING: Input[] = [
  ...[Button2, Button5, Button6, Button7],
  ...[Left, Right, Cw, Ccw, Soft, Hard, Hold, Click],
];
export const BUTTONS: Input[] = [
  ...[Input.Button1, Button2, Button3, Button3, Button4, Button4, Button5, Button5],
  ...[Button6, Button7, Input.Button8],
];
export const EVERYTHING: Input[] = [...STEERING, ...BUTTONS, Input.Pause, Input.Menu, Input.Retry];

/** The levels in each step: taps, long presses and chords of the given inputs, with bounce. */
export function mash(random: Random, inputs: readonly Input[], steps: number): Int32Array {
  const levels = new Int32Array(steps);
  for (let at = 0; at < steps; at += random.below(random.pick([3, 40, 150, 400]))) {
    const input = random.pick(inputs);
    const ms = 1 + random.below(random.pick([30, 100, 100, 800]));
    const bounce = input & BUTTON_MASK ? random.below(9) : 0;
    for (let step = 0; step < ms + bounce && at + step < steps; step++) {
      const chatters = step < bounce || step >= ms;
      if (!chatters || random.below(2)) levels[at + step] |= input;
    }
  }
  return levels;
}

/** Like `mash`, but the bot takes turns with it, so that games last and rows are cleared. */
export function* mashWithBot(
  cart: Cart,
  random: Random,
  inputs: readonly Input[],
  steps: number,
): Generator<number> {
  const fingers = new Fingers(cart, 12);
  for (let left = steps; left > 0;) {
    const botsTurn = cart.exports.state() === State.Falling && random.below(3) > 0;
    const levels = botsTurn ? fingers.nextInputs() : mash(random, inputs, random.below(900));
    yield* levels;
    left -= levels.length;
  }
}

/** Set-up lines with random settings, and rows that even careless play will clear now and then. */
export function randomSetUp(random: Random, mode: string): string[] {
  const stack = Array.from({ length: random.below(10) }, () =>
    random.pick(["XX......XX", "IOT....SZJ", "LLL....LLL", "XXX...XXXX", "XXXX..XXXX"]),
  );
  const { levels } = MODE_TABLE.rows[MODES.get(mode)!];
  const switches = ["ghost", "stats", "extra-buttons", "patterns"];
  return [
    `mode ${mode}; seed ${random.next()}`,
    levels > 1 ? `level ${1 + random.below(levels)}` : "",
    ...switches.map((name) => `setting ${name} ${random.pick(["on", "off"])}`),
    rows(stack),
  ];
}

/** Set-up lines for the handling that the first release lacked. */
export function randomHandling(random: Random): string[] {
  return Object.entries({
    "repeat-rate": [0, 33],
    "soft-drop": [0, 33],
    "clear-delay": [0, 150, 150],
    previews: [0, 2, 3, 5],
    countdown: ["on", "off", "off", "off"],
    "drop-guard": [0, 100],
  }).map(([name, values]) => `setting ${name} ${random.pick<string | number>(values)}`);
}

export function randomStart(random: Random, mode: string): Uint8Array {
  const handling = randomHandling(random);
  return blockOf(...randomSetUp(random, mode), ...handling);
}

/** Runs the check with seeds from 1 on, and names the one that fails. */
export function forSeeds(count: number, check: (random: Random) => void): void {
  for (let seed = 1; seed <= count; seed++) {
    try {
      check(new Random(seed));
    } catch (error) {
      if (error instanceof Error) error.message = `seed ${seed}: ${error.message}`;
      throw error;
    }
  }
}
