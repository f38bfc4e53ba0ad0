// The collector: it keeps all that is reachable, frees the rest, and is the same on both hosts.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Subject } from "../../cli/run/subject.ts";
import { heapUseOf } from "../../sim/console/heap-use.ts";
import { IS_FULL } from "../support/sweep.ts";
import { HOSTS, play } from "./hosts.ts";
import { cartWith, marked } from "./support.ts";

describe("a random graph of objects", async () => {
  const subject = await Subject.of(join(import.meta.dirname, "graphs"));

  async function scoreInNode(seed: number, steps: number) {
    // The query gives each seed a module of its own.
    const graphs = await import(/* @vite-ignore */ `./graphs/graphs.ts?seed=${seed}`);
    graphs.begin(seed);
    for (let step = 0; step < steps; step++) graphs.step();
    return graphs.score();
  }

  test("keeps all that is reachable, also if it is collected at every allocation", async () => {
    for (let seed = 1; seed <= (IS_FULL ? 400 : 20); seed++) {
      const { cart, stopped } = play(subject, "sim", `seed ${seed}\nat 400 end`);
      expect([stopped, cart.score()], `seed ${seed}`).toEqual([
        undefined,
        await scoreInNode(seed, 400),
      ]);
    }
  });

  test.each([
    [2, 60],
    [3, 6],
  ])("leaves the same memory on both hosts: seed %i", (seed, steps) => {
    const [sim, board] = HOSTS.map((on) => {
      const { cart, stopped } = play(subject, on, `seed ${seed}\nat ${steps} end`);
      expect(stopped).toBeUndefined();
      return Buffer.from(cart.snapshot()).toString("hex");
    });
    expect(board).toBe(sim);
  });
});

test("the library gives the same if it is collected at every allocation", async () => {
  const subject = await Subject.of(join(import.meta.dirname, "library-roots"));
  const [seldom, always] = [0, 1].map((seed) => play(subject, "sim", `seed ${seed}\nat 30 end`));
  expect([seldom.stopped, always.stopped, seldom.logs.length]).toEqual([undefined, undefined, 390]);
  expect(always.logs).toEqual(seldom.logs);
});

const SOURCE = `
import { randomBelow, seedRandom } from "rdc-tetris/console";
class Point { constructor(public x: i32, public y: i32) {} }
class Link { next: Link | null = null; }
let choice = 0;
let points: Point[] = [];
let names = new StaticArray<string>(24);
let chain: Link | null = null;
let buffer = new Uint8Array(0);

function churn(): i32 {
  let sum = 0;
  for (let turn = 0; turn < 10_000; turn++) sum += new Point(turn, 1).y;
  return sum;
}

// Objects of all ages and sizes lie among the garbage, as in a game.
function age(): void {
  points.push(new Point(1, 2));
  if (points.length > 60) points.splice(randomBelow(60), 1);
  names[randomBelow(24)] = "x".repeat(randomBelow(20)) + points.length.toString();
  for (let turn = randomBelow(20); turn > 0; turn--) points[0] = new Point(turn, turn);
  if (randomBelow(50) == 0) buffer = new Uint8Array(200 + randomBelow(400));
}

export function start(seed: i32): i32 { choice = seed; seedRandom(seed); return 0; }
export function step(): i32 {
  if (choice == 1) console.log(churn().toString());
  if (choice == 2) for (let turn = 0; turn < 100; turn++) age();
  if (choice == 3) {
    const link = new Link(); // full
    link.next = chain;
    chain = link;
  }
  if (choice == 4) {
    let kept = heap.alloc(4);
    store<i32>(kept, 77);
    for (let turn = 0; turn < 40; turn++) heap.free(heap.alloc(1000));
    kept = heap.realloc(kept, 400);
    new ArrayBuffer(3000);
    console.log(load<i32>(kept).toString());
  }
  if (choice == 5) {
    const list = new Array<Point | null>();
    list.push(new Point(1, 1));
    list.pop();
    __collect();
    list.length = 1;
    console.log(list[0] ? "dangling" : "null");
  }
  if (choice == 6) buffer = new Uint8Array(100_000); // huge
  if (choice == 7) for (let turn = 0; turn < 9; turn++) console.log(new Uint8Array(4000).length.toString());
  for (let turn = 0; choice == 8 && turn < 9; turn++) {
    const large = new Uint8Array(4000);
    console.log(large.length.toString());
  }
  return 0;
}
export function draw(): void {}`;

describe("the heap", async () => {
  const subject = await Subject.of(cartWith("heap", SOURCE));
  const { cart } = subject.dialect;

  test.each([
    ["makes 10,000 objects in one step", 1, "10000"],
    ["keeps a block from heap.alloc until it is freed", 4, "77"],
    ["does not show a collected object in an array that is made longer", 5, "null"],
    ["forgets an argument when its call is over", 7, "4000"],
    ["forgets what the last turn of a loop made", 8, "4000"],
  ])("%s", (_, choice, line) => {
    for (const on of HOSTS) {
      const { logs, stopped } = play(subject, on, `seed ${choice}\nat 1 end`);
      expect([stopped, logs[0]], on).toEqual([undefined, line]);
    }
  });

  test("does not die of fragmentation when about half of it is live", () => {
    expect(
      play(subject, "sim", `seed 2\nat ${IS_FULL ? 50_000 : 2000} end`).stopped,
    ).toBeUndefined();
    const { liveBytes, heapBytes } = heapUseOf(cart)!;
    expect(liveBytes / heapBytes).toBeGreaterThan(0.42);
  });

  test("tells a host what is live, and stays as it was", () => {
    const liveAfter = (steps: number) => {
      play(subject, "sim", `seed 3\nat ${steps} end`);
      const before = cart.snapshot();
      const { liveBytes } = heapUseOf(cart)!;
      expect(cart.snapshot()).toEqual(before);
      return liveBytes;
    };
    expect(liveAfter(110) - liveAfter(10)).toBe(100 * 16);
  });

  test.each([
    [3, "full", /out of memory: 4 bytes wanted, \d{4} of \d{4} live/],
    [6, "huge", /out of memory: 100000 bytes wanted, \d{3} of \d{4} live/],
  ])("says on both hosts what it lacks: %i, %s", async (choice, mark, message) => {
    const [sim, board] = HOSTS.map((on) => play(subject, on, `seed ${choice}\nat 900 end`));
    expect(sim.stopped!.message).toMatch(message);
    expect(sim.stopped!.message.split(": ")[0]).toBe(marked(SOURCE, mark));
    expect((await subject.traced(board.logged!))!.message).toBe(sim.stopped!.message);
  });
});
