import { describe, expect, test } from "vitest";
import { Random } from "../../sim/console/random.ts";
import { playOnV8 } from "../../tools/port/reference.ts";
import type { Action } from "../../tools/port/session.ts";
import { interestingNumber } from "./function-writer.ts";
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

const PROGRAMS = 1000;
const BATCH = 125;
const ON_ARM = 250;
const CALLS_EACH = 8;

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
  const firstSeeds = Array.from({ length: PROGRAMS / BATCH }, (_, batch) => batch * BATCH);
  test.each(firstSeeds)(`${BATCH} generated programs from seed %i`, (first) => {
    const seeds = Array.from({ length: BATCH }, (_, index) => first + index);
    const wasm = assemble(generateModule(seeds));
    const session = sessionFor(seeds);
    const subject = packed(wasm, PAGE_BYTES);

    const expected = playOnV8(wasm, PAGE_BYTES, session);
    expectSameLines(playOnHost(subject, session).lines, expected, session);
    if (first < ON_ARM) expectSameLines(playOnArm(subject, session), expected, session);
    traps.push(...expected.filter((line) => line.startsWith("trap")));
  });

  test("the programs were worth running: every trap but a full stack occurs, and most calls end well", () => {
    expect(new Set(traps).size).toBe(5);
    expect(traps.length).toBeLessThan((PROGRAMS * CALLS_EACH) / 3);
  });
});
