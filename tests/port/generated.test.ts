import { describe, expect, test } from "vitest";
import { Random } from "../../sim/console/random.ts";
import { asCart, packLowered, prepare } from "../../compiler/pack-cart.ts";
import { pack } from "../../compiler/pack/index.ts";
import { playOnV8 } from "../../scripts/tune/v8-reference.ts";
import { type Action, buildRunner } from "../../scripts/tune/runner.ts";
import { setOf } from "../../compiler/operations/index.ts";
import { HOT } from "../../compiler/passes/heat.ts";
import { tune } from "../../scripts/tune/index.ts";
import { IS_FULL } from "../support/sweep.ts";
import { interestingNumber } from "./function-writer.ts";
import { withCanonicalNans } from "./number-writer.ts";
import { generateModule } from "./generator.ts";
import {
  PAGE_BYTES,
  assemble,
  call,
  expectSameLines,
  packed,
  playOnArm,
  playOnHost,
} from "./support.ts";

const BATCH = 125;
/** The sample's two batches have every kind of trap between them. */
const FIRST_SEEDS = IS_FULL ? [0, 125, 250, 375, 500, 625] : [0, 500];
const PROGRAMS = BATCH * FIRST_SEEDS.length;
const ON_ARM = 125;
const CALLS_EACH = 8;

const referenceFor = (seeds: number[]) => assemble(withCanonicalNans(generateModule(seeds)));

function sessionFor(seeds: number[]): Action[] {
  const calls = seeds.flatMap((seed): Action[] => {
    const random = new Random(~seed);
    const once = () => call(`p${seed}`, interestingNumber(random), interestingNumber(random));
    return [...Array.from({ length: CALLS_EACH }, once), { kind: "memory" }];
  });
  return [{ kind: "instantiate" }, ...calls];
}

describe("the port agrees with V8 on results, import calls, memory and traps", () => {
  const traps: string[] = [];
  test.each(FIRST_SEEDS)(`${BATCH} generated programs from seed %i`, (first) => {
    const seeds = Array.from({ length: BATCH }, (_, index) => first + index);
    const wasm = assemble(generateModule(seeds));
    const session = sessionFor(seeds);
    const subject = packed(wasm, PAGE_BYTES);

    const expected = playOnV8(referenceFor(seeds), PAGE_BYTES, session);
    expectSameLines(playOnHost(subject, session).lines, expected, session);
    if (first < ON_ARM) expectSameLines(playOnArm(subject, session), expected, session);
    traps.push(...expected.filter((line) => line.startsWith("trap")));
  });

  test("the programs were worth running: every trap but a full stack occurs, and most calls end well", () => {
    expect(new Set(traps).size).toBe(5);
    expect(traps.length).toBeLessThan((PROGRAMS * CALLS_EACH) / 3);
  });
});

describe("so does a cart that is built for speed", () => {
  // A cart has opcodes for the chains of a few programs, and spare steps to inline in as many.
  const TOGETHER = 5;
  const firstSeeds = Array.from({ length: IS_FULL ? 100 : 5 }, (_, at) => 1000 + at * TOGETHER);
  test.each(firstSeeds)(`${TOGETHER} generated programs from seed %i, all chained`, (first) => {
    const seeds = Array.from({ length: TOGETHER }, (_, index) => first + index);
    const wasm = assemble(generateModule(seeds));
    const session = sessionFor(seeds);
    const { host } = packed(wasm, PAGE_BYTES);
    const lowered = prepare(wasm, host, true);
    for (const item of lowered.runs.flatMap(({ items }) => items)) item.count += HOT;
    const cart = packLowered(lowered, { chainBytes: 16_000 });
    expect(cart.chains.length).toBeGreaterThan(10);

    const expected = playOnV8(referenceFor(seeds), PAGE_BYTES, session);
    expectSameLines(playOnArm({ wasm, host, cart }, session), expected, session);
  });
});

test.runIf(IS_FULL)(
  "a set tuned on such programs packs them smaller, and still agrees with V8",
  () => {
    const seeds = Array.from({ length: 25 }, (_, index) => 750 + index);
    const wasm = assemble(generateModule(seeds));
    const session = sessionFor(seeds);
    const { host } = packed(wasm, PAGE_BYTES);
    const set = setOf(tune(wasm, host, session));
    const lowered = prepare(wasm, host);
    const general = pack(lowered, setOf([]));
    const tuned = pack(lowered, set);
    expect(tuned.end).toBeLessThan(0.9 * general.end);
    expect(set.filter(({ parts }) => parts.length > 1).length).toBeGreaterThan(10);

    const play = buildRunner(["-O0"], set);
    const { lines } = play(asCart(lowered, tuned), host, session);
    expectSameLines(lines, playOnV8(referenceFor(seeds), PAGE_BYTES, session), session);
  },
);
