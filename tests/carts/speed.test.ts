// A cart that is built for speed stops where it should, and still fits.
import { beforeAll, expect, test } from "vitest";
import { DEFAULT_BOARD } from "../../boards/index.ts";
import { prepareCart } from "../../cli/carts.ts";
import { Subject } from "../../cli/run/subject.ts";
import { CHAIN_BUDGETS, chipCartOf } from "../../compiler/link/chip-cart.ts";
import { buildImage } from "../../compiler/link/image.ts";
import { PreparedCart } from "../../compiler/prepared-cart.ts";
import { HOSTS, play } from "./hosts.ts";
import { cartWith, marked } from "./support.ts";

const SOURCE = `
const list = [1, 2, 3, 4];
const bytes = new Uint8Array(4);
let choice = 0;
let sum = 0;

const beyond = (wanted: i32, i: i32): i32 => i + i32(choice == wanted);
function share(total: i32, parts: i32): i32 {
  return total / parts; // divide
}

export function start(seed: i32): i32 { choice = seed; return 0; }
export function step(): i32 {
  for (let i = 0; i < 4; i++) {
    sum += list[beyond(1, i)]; // read
    bytes[beyond(2, i)] = sum; // write
    sum += load<i32>(<usize>(choice == 3 ? 0xfffffff0 : 8), 32); // wrap
    sum += share(sum, choice == 4 ? 3 - i : 7);
    list[choice == 5 ? 2 - i : i + 4] = i; // grow
    list.length = 4;
  }
  return 0;
}
export function draw(): void {}
export function score(): i32 { return sum; }
`;

let cart: PreparedCart;
beforeAll(async () => {
  cart = await prepareCart(cartWith("speed", SOURCE));
});

const chainBytesIn = ({ parts }) => parts.find(({ name }) => name === "chains")?.flashBytes ?? 0;

async function stopsOf(prepared: PreparedCart, seed: number) {
  const subject = Subject.from(prepared);
  const [sim, board] = HOSTS.map((on) => play(subject, on, `seed ${seed}\nat 3 end`));
  return [sim.stopped, await subject.traced(board.logged!)].map((trap) => trap?.places);
}

test.each([
  [1, "read"],
  [2, "write"],
  [3, "wrap"],
  [4, "divide"],
  [5, "grow"],
])("trap %i in a hot loop has its line on both hosts: %s", async (seed, name) => {
  expect(chainBytesIn(cart.imageFor(DEFAULT_BOARD))).toBeGreaterThan(500);
  const [sim, board] = await stopsOf(cart, seed);
  expect(board).toEqual(sim);
  expect(board[0]).toBe(marked(SOURCE, name));
});

test("as the flash fills up, chains give way; the memory and the lines of traps stay", async () => {
  const roomy = cart.imageFor(DEFAULT_BOARD);
  const filled = (over: number) => {
    const padding = Array(30_720 - roomy.flashBytes + over).fill(0);
    return new PreparedCart({ ...cart.compiled, patterns: [...cart.compiled.patterns, padding] });
  };
  const [tight, full] = [filled(100), filled(chainBytesIn(roomy))];
  const [most, some, none] = [cart, tight, full].map((it) =>
    chainBytesIn(it.imageFor(DEFAULT_BOARD)),
  );
  expect([most > some, some > 0, none]).toEqual([true, true, 0]);
  for (const budget of CHAIN_BUDGETS) {
    expect(chipCartOf(cart.compiled, undefined, budget).memoryBytes).toBe(cart.info.memoryBytes);
  }
  for (const one of [tight, full]) {
    expect((await stopsOf(one, 2))[1]).toEqual([marked(SOURCE, "write")]);
  }
  expect(() => filled(8000).imageFor(DEFAULT_BOARD)).toThrow(/"optimise": "size"/);
});

test("a cart with more constants than its dictionary holds is no larger for size", async () => {
  const lines = Array.from({ length: 400 }, (_, n) => `x = rotl(x, 3) * ${n * 7919 + 1e8} + 1;`);
  const source = `export function step(x: i32): i32 { ${lines.join("")} return x; }
    export function draw(): void {}`;
  const { compiled } = await prepareCart(cartWith("constants", source));
  const [balance, size] = (["balance", "size"] as const).map(
    (optimise) => buildImage({ ...compiled, optimise }, DEFAULT_BOARD).flashBytes,
  );
  expect(size).toBeLessThanOrEqual(balance);
});

test("each way to optimise gives a smaller image than the one before, and the same score", () => {
  const ways = (["speed", "balance", "size"] as const).map(
    (optimise) => new PreparedCart({ ...cart.compiled, optimise }),
  );
  const [speed, balance, size] = ways.map((it) => it.imageFor(DEFAULT_BOARD).flashBytes);
  expect([speed > balance, balance > size]).toEqual([true, true]);
  const scores = ways.flatMap((it) =>
    HOSTS.map((on) => play(Subject.from(it), on, "seed 9\nat 3 end").cart.score()),
  );
  expect(new Set(scores).size).toBe(1);
});
