// Drawing through the queue, for carts that have only `draw`. Times are modelled.
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { Input, Report } from "../../assembly/console/contract.ts";
import { measureStream, STREAMING_CART } from "../../bench/drawing.ts";
import { CONTROLLERS, DEFAULT_BOARD } from "../../boards/index.ts";
import { prepareCart } from "../../cli/carts.ts";
import { chipCartOf } from "../../compiler/link/chip-cart.ts";
import { buildImage, MIN_STACK_BYTES } from "../../compiler/link/image.ts";
import { Symbols } from "../../compiler/link/symbols.ts";
import { ROOT } from "../../compiler/paths.ts";
import { BoardGame } from "../../sim/board/play.ts";
import { CartHost } from "../../sim/console/host.ts";
import { Random } from "../../sim/console/random.ts";
import { Watch } from "../../sim/console/watch.ts";
import { cartWith, write } from "../carts/support.ts";
import { differenceOnPanel } from "../support/hosts.ts";
import {
  Address,
  boardWithImage,
  Press,
  PROBE_CART,
  probeBoard,
  probeCart,
  wordOf,
} from "./probe.ts";
import { booted, noticesOf, resetCausesOf, tap } from "./support.ts";
import { sampleOf } from "../support/sweep.ts";

const { Button1: CROWD, Button2: PAINT_IN_STEP, Button3: RESTLESS, Button4: SLOW_STEPS } = Input;
const { Button5: PAGE, Button6: SAVE, Button7: STALL } = Input;
const STOP = "stop\n";

const SOURCE = `import { bitmap, cell, circle, clear, disc, every, fill, line, loadSprite } from "rdc-tetris/console";
import { randomBelow, redraw, Report, send, text } from "rdc-tetris/console";
const ROBOT = loadSprite("robot.png");
const bits = new StaticArray<u8>(20 * 40);
let held = 0, scene = 0, asked = 0, painted = 0, spin = 0, received = 0;
const SAVED = memory.data(200);
export function block(): usize { return SAVED; }
export function blockBytes(): i32 { return 200; }
export function receive(byte: i32): void { received++; }
const near = (size: i32): i32 => randomBelow(size + 60) - 30;
const colour = (): i32 => randomBelow(17);

function crowd(): void {
  for (let round = 0; round < 12; round++) {
    fill(near(128), near(160), near(60), near(60), colour());
    text(near(128), near(160), "Queue", colour(), colour(), randomBelow(2));
    cell(near(128), near(160), colour(), randomBelow(9));
    circle(near(128), near(160), randomBelow(20), colour());
    disc(near(128), near(160), randomBelow(9), colour());
    line(near(128), near(160), near(128), near(160), colour());
    for (let at = 0; at < bits.length; at++) bits[at] = u8(at * at + round);
    bitmap(near(128) - 40, near(160), 1 + randomBelow(160), randomBelow(40), changetype<usize>(bits), colour(), colour());
    ROBOT.draw(near(128), near(160), randomBelow(4));
  }
  bits.fill(0);
  fill(i32.MIN_VALUE, 3, i32.MAX_VALUE, 1, 1);
  fill(60, -2_000_000_000, 2, 2_000_000_100, 2);
  fill(100, 150, i32.MAX_VALUE, i32.MAX_VALUE, 3);
  text(i32.MAX_VALUE - 9, i32.MIN_VALUE, "far");
}

export function step(inputs: i32): i32 {
  const pressed = inputs & ~held;
  held = inputs;
  if (every(20)) send("go\\n");
  if (pressed & ${PAINT_IN_STEP}) fill(10, 10, 20, 20, 4);
  if (held & ${SLOW_STEPS}) for (let times = 0; times < 3000; times++) spin = spin * 3 + times;
  if (pressed & ${STALL}) for (let times = 0; times < 1000; times++) fill(0, 0, 128, 1, times & 7);
  if (held & ${RESTLESS}) asked++;
  scene |= pressed & ${CROWD | PAGE};
  if (scene || held & ${RESTLESS}) redraw();
  if (!(pressed & ${SAVE})) return 0;
  memory.fill(SAVED, 1, 200);
  return Report.Save;
}

export function draw(): void {
  if (scene & ${CROWD}) crowd();
  if (scene & ${PAGE}) {
    clear(1);
    for (let row = 0; row < 10; row++) text(0, 16 * row, "Sixteen letters!");
  }
  scene = 0;
  if (painted < asked) fill(0, 80, 128, 80, asked & 7);
  for (; painted < asked; painted++) fill(painted & 127, painted >> 7, 1, 1, 5);
}
`;

describe.each(CONTROLLERS)("on $name", (description) => {
  test("a 10 ms stream is at most 5 ms late, and nothing received is lost", async () => {
    const { compiled } = await streamingCart();
    const { mostLateMs, lostBytes, picturesASecond } = measureStream(compiled, description, 500);
    expect(mostLateMs).toBeLessThanOrEqual(5);
    expect(lostBytes).toBe(0);
    expect(picturesASecond).toBeGreaterThanOrEqual(4);
  });
});

let streaming;
const streamingCart = () => (streaming ??= prepareCart(cartWith("streaming", STREAMING_CART)));

let cart;
beforeAll(async () => {
  write("painter/cart.json", JSON.stringify({ stopMessage: STOP }));
  copyFileSync(join(ROOT, "examples/starter/robot.png"), write("painter/robot.png", ""));
  cart = await prepareCart(cartWith("painter", SOURCE));
});

function gameOn(description) {
  const { bin, elf } = buildImage(cart.compiled, description);
  return new BoardGame(description, { image: { bin, symbols: new Symbols(elf) }, cartSeed: 0 });
}

/** Plays pairs of inputs and steps on both hosts. The simulator draws whenever the cart asks. */
function expectSamePicture(description, holds) {
  const game = gameOn(description);
  const host = new CartHost(new WebAssembly.Module(cart.guarded()));
  host.start(null);
  host.draw();
  for (const [inputs, steps] of holds) {
    game.hold(inputs, steps);
    for (let step = 0; step < steps; step++) if (host.step(inputs) & Report.Redraw) host.draw();
  }
  expect(differenceOnPanel(description, game.picture(), host.screen.picture)).toBeUndefined();
  return game.board;
}

describe.each(CONTROLLERS)("the picture on $name is the simulator's", (description) => {
  test("after far more commands than the queue holds, from within a save", () => {
    const board = expectSamePicture(description, [
      [SAVE, 2],
      [CROWD, 5],
      [0, 2],
      [CROWD, 1],
    ]);
    expect(board.flashOperations).toBeGreaterThan(100);
    expect(board.peakStackBytes).toBeLessThanOrEqual(MIN_STACK_BYTES);
  });

  test("when each step asks for one, and `draw` keeps notes of what it has painted", () => {
    const board = expectSamePicture(description, [[RESTLESS, 200]]);
    expect(board.uart).toMatch(/^(go\n){9,10}$/);
  });

  test("when a step paints, and asks for nothing", () => {
    expectSamePicture(description, [[PAINT_IN_STEP, 1]]);
  });
});

test.each(sampleOf(CONTROLLERS.toReversed()))(
  "a whole screen of text sets off no stop message on $name",
  (description) => {
    const board = booted(boardWithImage(buildImage(cart.compiled, description)));
    const before = board.spiBytes;
    tap(board, PAGE, 290);
    expect(board.spiBytes - before).toBeGreaterThan(2 * 2 * 128 * 160);
    expect(board.uart).toBe("go\n".repeat(15));
  },
);

test("steps that take all of the time still get their picture", () => {
  const { board } = gameOn(DEFAULT_BOARD);
  const before = board.spiBytes;
  tap(board, SLOW_STEPS | PAGE, 400);
  expect(board.readWord("samples_taken") - board.readWord("samples_used")).toBeGreaterThan(16);
  expect(board.spiBytes - before).toBeGreaterThan(2 * 2 * 128 * 160);
});

test("bytes that a stall loses are counted, and light LED2", () => {
  const { board } = gameOn(DEFAULT_BOARD);
  board.receive(new Random(1).bytes(4000));
  board.run(60);
  expect([noticesOf(board), board.leds[1]]).toEqual([[], false]);
  tap(board, STALL, 350);
  const [, lost] = /^Serial bytes lost: (\d+)$/.exec(noticesOf(board).join())!;
  // More than one lap of the ring.
  expect(Number(lost)).toBeGreaterThan(1024);
  const variables = {
    variables: cart.compiled.variables,
    memoryBytes: chipCartOf(cart.compiled).memoryBytes,
  };
  const state = Buffer.concat([board.read("cart_memory"), board.read("cart_globals")]);
  const watch = new Watch(variables, "received");
  expect(Number(watch.show(watch.valueIn(state))) + Number(lost)).toBe(4000);
  expect([board.leds[1], resetCausesOf(board)]).toEqual([true, ["power"]]);
});

test.each([
  ["only `draw`", () => PROBE_CART, true],
  ["`drawSlice`", () => probeCart("drawSlice"), false],
  ["the least size", () => ({ ...PROBE_CART, optimise: "size" }), false],
  ["the least size and a serial port", () => probeCart("transmit", { optimise: "size" }), true],
])("whether a cart with %s is linked with the queue", (_, source, isLinked) => {
  const names = buildImage(source(), DEFAULT_BOARD).parts.map(({ name }) => name);
  expect(names.filter((name) => name.includes("queue")).length > 0).toBe(isLinked);
});

test("a cart whose data leaves no room for a queue paints at once", () => {
  const withHeap = { ...PROBE_CART, hasHeap: true };
  const { memoryBytes, drawQueueBytes } = chipCartOf(withHeap);
  const full = { ...withHeap, staticBytes: memoryBytes + drawQueueBytes };
  expect(chipCartOf(full).drawQueueBytes).toBe(0);
  const board = booted(probeBoard({ cart: full }));
  tap(board, Press.Redraw, 1);
  expect(wordOf(board, Address.Draws)).toBe(2);
});
