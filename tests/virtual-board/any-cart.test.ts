import { expect, test } from "vitest";
import { Input } from "../../assembly/console/contract.ts";
import { DEFAULT_BOARD } from "../../boards/index.ts";
import { BoardGame, playOnBoard, Restart } from "../../sim/board/play.ts";
import { Symbols } from "../../compiler/link/symbols.ts";
import { pixelAt } from "../../sim/console/picture.ts";
import { compileCart } from "../../compiler/index.ts";
import { buildImage } from "../../compiler/link/image.ts";
import { cartWith } from "../carts/support.ts";

/** It keeps, in a global alone, a hash of all that it is given and of the order. */
const SOURCE = `
  let hash = 0;
  const BLOCK = memory.data(4, 4);
  function mix(value: i32): void { hash = hash * 31 + value; }
  export function block(): usize { return BLOCK; }
  export function blockBytes(): i32 { return 4; }
  export function save(kind: i32): void {}
  export function start(seed: i32, held: i32): i32 { mix(load<i32>(BLOCK)); mix(seed); mix(held); return 0; }
  export function sticks(a: i32, b: i32, c: i32, d: i32): void { mix(a); mix(b); mix(c); mix(d); }
  export function receive(byte: i32): void { mix(byte); }
  export function step(inputs: i32): i32 { if (inputs == 128) unreachable(); mix(inputs); return 0; }
  export function draw(): void {}`;

const cart = await compileCart(cartWith("witness", SOURCE));
const { bin, elf } = buildImage(cart, DEFAULT_BOARD);
const options = { image: { bin, symbols: new Symbols(elf) }, cartId: cart.id };

const hashOf = (...values: number[]) =>
  values.reduce((hash, value) => (Math.imul(hash, 31) + value) | 0, 0);
const globalsIn = (memory: Uint8Array) => [
  ...new Int32Array(memory.slice(cart.staticBytes).buffer),
];

test("a cart gets its block, seed, sticks and bytes in their steps, and its globals come out", () => {
  const bytes = Array.from({ length: 100 }, (_, index) => 2 * index);
  const replay = {
    block: Uint8Array.of(9, 0, 0, 0),
    seed: 12345,
    held: Input.Button2,
    changes: [{ at: 3, inputs: Input.LimitLeft }],
    events: [
      { at: 1, bytes: [255] },
      { at: 3, sticks: [100, -100, 1, -37] },
      { at: 4, bytes },
    ],
    end: 5,
  };
  const steps = [[255, 2], [2], [100, -100, 1, -37, 1 << 19], [...bytes, 1 << 19], [1 << 19]];
  const { memory } = playOnBoard(DEFAULT_BOARD, replay, options);
  expect(globalsIn(memory)).toContain(hashOf(9, 12345, 2, ...steps.flat()));
});

test("memory that is put into the chip takes the globals along", () => {
  const [first, second] = [1, 2].map(
    (cartSeed) => new BoardGame(DEFAULT_BOARD, { ...options, cartSeed }),
  );
  second.memory = first.memory;
  second.hold(4, 1);
  expect(globalsIn(second.memory)).toContain(hashOf(0, 1, 0, 4));
});

test("a trap gives the step, the log and the message that was on the panel", () => {
  const game = new BoardGame(DEFAULT_BOARD, options);
  game.hold(0, 6);
  let restart;
  try {
    game.hold(Input.Button8, 1);
  } catch (error) {
    restart = error;
  }
  expect(restart).toBeInstanceOf(Restart);
  expect(restart).toMatchObject({
    step: 7,
    uart: "",
    log: { text: expect.stringContaining("unreachable") },
  });
  expect(pixelAt(restart.picture, 64, 150)).not.toBe(0);
});
