import { describe, expect, test } from "vitest";
import { Random } from "../../sim/console/random.ts";
import { playOnV8 } from "../../tools/port/reference.ts";
import type { Action } from "../../tools/port/session.ts";
import { interestingNumber } from "./function-writer.ts";
import { generateModule } from "./generator.ts";
import { PAGE_BYTES, assemble, call, expectSameLines, playOnArm, portOnHost } from "./support.ts";

const PROGRAMS = 1000;
const BATCH = 250;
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
  const firstSeeds = Array.from({ length: PROGRAMS / BATCH }, (_, batch) => batch * BATCH);
  test.each(firstSeeds)(`${BATCH} generated programs from seed %i`, (first) => {
    const seeds = Array.from({ length: BATCH }, (_, index) => first + index);
    const wasm = assemble(generateModule(seeds));
    const session = sessionFor(seeds);
    const exports = seeds.map((seed) => `p${seed}`);
    const { port, play } = portOnHost({
      wasm,
      exports,
      memoryBytes: PAGE_BYTES,
      training: session,
    });

    const expected = playOnV8(wasm, PAGE_BYTES, session);
    const { lines, counts } = play(session);
    expectSameLines(lines, expected, session);
    if (first === 0) expectSameLines(playOnArm(port, session), expected, session);

    // The programs must be worth running: every trap occurs, most calls end well, and fusion is used.
    const traps = expected.filter((line) => line.startsWith("trap"));
    expect(new Set(traps).size).toBe(4);
    expect(traps.length).toBeLessThan((BATCH * CALLS_EACH) / 3);
    const ran = port.packed.instructions.filter(({ address }) => counts.has(address));
    const fused = new Set(
      ran.map(({ operation }) => operation).filter(({ parts }) => parts.length > 1),
    );
    expect(fused.size).toBeGreaterThan(30);
  });
});
