import { readFileSync } from "node:fs";
import { CART_MEMORY_BYTES } from "../../../sim/cart.ts";
import { CART_WASM } from "../../paths.ts";
import { Digest, play, playOnV8 } from "../../port/reference.ts";
import type { Engine } from "../../port/reference.ts";
import type { Action } from "../../port/session.ts";
import { Emulator, FLASH_START, REGION_BYTES } from "./emulator.ts";
import type { Image } from "./image.ts";

export interface Figures {
  /** The engine, the cart and what they need of the C library. No drivers. */
  flashBytes: number;
  /** Linear memory, other data, the heap, and the C stack as measured. */
  ramBytes: number;
  /** The median step with no input down and nothing reported. */
  idleStepInstructions: number;
  /** Every call to the cart, from `start` to the end of the game, but not loading it. */
  gameInstructions: number;
}

export interface Measurement {
  figures: Figures;
  /** The instructions run in the block at each half-word of flash. */
  profile: Float64Array;
}

/** Fails unless every drawing call, every result and the final memory are the same as V8's. */
export function measure(name: string, image: Image, session: Action[]): Measurement {
  const digest = new Digest();
  const emulator = new Emulator(image, digest);
  const profile = emulator.cpu.profile(FLASH_START, REGION_BYTES);
  const idleSteps: number[] = [];
  let gameInstructions = 0;
  const counting: Engine = {
    memory: () => emulator.memory(),
    instantiate() {
      emulator.instantiate();
      profile.fill(0);
    },
    call(exported, args) {
      const before = emulator.cpu.instructions;
      const result = emulator.call(exported, args);
      const instructions = emulator.cpu.instructions - before;
      gameInstructions += instructions;
      if (exported === "step" && args[0] === 0 && result === 0) idleSteps.push(instructions);
      return result;
    },
  };

  const lines = play(counting, digest, CART_MEMORY_BYTES, session);
  const expected = playOnV8(readFileSync(CART_WASM), CART_MEMORY_BYTES, session);
  const wrong = expected.findIndex((line, index) => line !== lines[index]);
  if (wrong >= 0)
    throw new Error(`${name} gives "${lines[wrong]}" where V8 gives "${expected[wrong]}".`);

  const idleStepInstructions = idleSteps.sort((a, b) => a - b)[idleSteps.length >> 1];
  const { ramBytes } = emulator;
  return {
    figures: { flashBytes: image.flash.length, ramBytes, idleStepInstructions, gameInstructions },
    profile,
  };
}
