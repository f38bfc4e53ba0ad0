// A recursion may use the RAM that is free, and runs out of it at the same depth on both hosts.
import { describe, expect, test } from "vitest";
import { Subject } from "../../cli/run/subject.ts";
import { HOSTS, play } from "./hosts.ts";
import { cartWith } from "./support.ts";

const sourceOf = (down: string) => `
${down}
let depth = 0;
let sum = 0;
export function start(seed: i32): i32 { depth = seed; return 0; }
export function step(): i32 { sum = down(depth); return 0; }
export function score(): i32 { return sum; }
export function draw(): void {}`;

const PLAIN = "function down(n: i32): i32 { return n ? down(n - 1) + n : 0; }";
const BESIDE_A_HEAP = `const ones = new Uint8Array(1000).fill(1);
function down(n: i32): i32 { return n ? down(n - 1) + n * ones[n % 1000] : 0; }`;
const BY_VALUE = `let next = (n: i32): i32 => n;
next = down;
function down(n: i32): i32 { return n ? next(n - 1) + n : 0; }`;
const ALLOCATING = `class Box { constructor(public value: i32) {} }
function down(n: i32): i32 {
  const box = new Box(n);
  new ArrayBuffer(40);
  return n ? down(n - 1) + box.value : 0;
}`;

describe.each([
  ["without a heap", PLAIN, 500, /stack overflow/],
  ["beside a heap", BESIDE_A_HEAP, 200, /stack overflow/],
  ["through a function value", BY_VALUE, 400, /stack overflow/],
  ["that keeps objects", ALLOCATING, 70, /stack overflow|out of memory/],
])("a recursion %s", async (name, down, leastDepth, cause) => {
  const subject = await Subject.of(cartWith(name, sourceOf(down)));
  const run = (on: string, depth: number) => play(subject, on, `seed ${depth}\nat 1 end`);

  test("goes as deep on both hosts, and leaves the same memory", async () => {
    let depth = 1;
    while (!run("sim", depth + 1).stopped) depth++;
    expect(depth).toBeGreaterThan(leastDepth);

    const [sim, board] = HOSTS.map((on) => {
      const { stopped, cart } = run(on, depth);
      expect([stopped, cart.score()], on).toEqual([undefined, (depth * (depth + 1)) / 2]);
      return Buffer.from(cart.snapshot().subarray(0, cart.info.memoryBytes)).toString("hex");
    });
    expect(board).toBe(sim);

    const { reason } = (await subject.traced(run("board", depth + 1).logged!))!;
    expect(reason).toMatch(cause);
    expect(run("sim", depth + 1).stopped?.message).toContain(reason);
  });
});
