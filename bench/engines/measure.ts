import { Digest, play, playOnV8, type Engine } from "../../scripts/tune/v8-reference.ts";
import { Emulator, FLASH_START, REGION_BYTES } from "./emulator.ts";
import type { Game } from "./game.ts";
import type { Image } from "./image.ts";

export interface Figures {
  /** The engine, the cart and what they need of the C library. No drivers. */
  flashBytes: number;
  /** Linear memory, other data, the heap, and the C stack as measured. */
  ramBytes: number;
  /** The median step with no input down and nothing reported. */
  idleStepCycles: number;
  /** Every call to the cart, from `start` to the end of the game, but not loading it. */
  gameCycles: number;
}

export interface Measurement {
  figures: Figures;
  /** The cycles spent in the block at each half-word of flash. */
  profile: Float64Array;
}

/** Fails unless every drawing call, every result and the final memory are the same as V8's. */
export function measure(name: string, image: Image, { wasm, host, session }: Game): Measurement {
  const digest = new Digest();
  const emulator = new Emulator(image, digest);
  const profile = emulator.cpu.profile(FLASH_START, REGION_BYTES, "cycles");
  const idleSteps: number[] = [];
  let gameCycles = 0;
  const counting: Engine = {
    memory: () => emulator.memory(),
    instantiate() {
      emulator.instantiate();
      profile.fill(0);
    },
    call(exported, args) {
      const before = emulator.cpu.cycles;
      const result = emulator.call(exported, args);
      const cycles = emulator.cpu.cycles - before;
      gameCycles += cycles;
      if (exported === "step" && args[0] === 0 && result === 0) idleSteps.push(cycles);
      return result;
    },
  };

  const lines = play(counting, digest, host.memoryBytes, session);
  const expected = playOnV8(wasm, host.memoryBytes, session);
  const wrong = expected.findIndex((line, index) => line !== lines[index]);
  if (wrong >= 0)
    throw new Error(`${name} gives "${lines[wrong]}" where V8 gives "${expected[wrong]}".`);

  const idleStepCycles = idleSteps.sort((a, b) => a - b)[idleSteps.length >> 1];
  const { ramBytes } = emulator;
  return {
    figures: { flashBytes: image.flash.length, ramBytes, idleStepCycles, gameCycles },
    profile,
  };
}
