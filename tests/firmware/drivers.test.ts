import { describe, expect, test } from "vitest";
import { LARGE_FONT } from "../../assembly/console/art/large-font.ts";
import { PALETTE_RGB } from "../../assembly/console/art/palette.ts";
import { PATTERNS } from "../../assembly/console/art/patterns.ts";
import { SMALL_FONT } from "../../assembly/console/art/small-font.ts";
import { Colour, Font, Input, PICTURE_LEFT, PICTURE_WIDTH } from "../../sim/tetris/contract.ts";
import { CONTROLLERS, DEFAULT_BOARD } from "../../boards/index.ts";
import { enlarge } from "../../sim/console/picture.ts";
import { Random } from "../../sim/console/random.ts";
import { Screen } from "../../sim/console/screen.ts";
import { newestBlock, savePagesWith } from "../../sim/board/journal.ts";
import { crcOf } from "../../sim/console/script/frames.ts";
import { Address, draw, numberedBlock, Press, PROBE_CART, probeBoard, probeCart } from "./probe.ts";
import { setDrawing, setWord, wordOf, writeCart } from "./probe.ts";
import { booted, logOf, noticesOf, pixelsOf, tap } from "./support.ts";

const CALLS_AT_A_TIME = 100;
const BITS = new Random(9).bytes(400);

describe.each(CONTROLLERS)("the HAL on $name", (description) => {
  const { scale, bytesPerPixel } = description.panel;
  const [left, width] = scale === 1 ? [0, 128] : [PICTURE_LEFT, PICTURE_WIDTH];

  /** By default, the simulator is given the same calls. */
  function expectDrawnAlike(calls, callsInSimulator = calls, cart = PROBE_CART) {
    const board = booted(probeBoard({ cart }, description));
    writeCart(board, Address.Scratch, BITS);
    const screen = new Screen();
    screen.useArt(cart);
    screen.clear();
    for (let first = 0; first < calls.length; first += CALLS_AT_A_TIME) {
      draw(board, calls.slice(first, first + CALLS_AT_A_TIME));
    }
    callsInSimulator.forEach(([name, ...args]) => screen[name](...args));
    expect(pixelsOf(board.picture())).toBe(pixelsOf(enlarge(screen.picture, scale, left, width)));
    expect(board.hasShownNoise).toBe(false);
  }

  test("draws every glyph, pattern and colour as the simulator does, and a lacking code as a space", () => {
    const colour = (index) => index % PALETTE_RGB.length;
    const codes = ({ firstCode, pictures }) => [
      -1,
      0,
      288,
      ...Array.from({ length: pictures.length + 1 }, (_, i) => firstCode + i),
    ];
    expectDrawnAlike([
      ...codes(LARGE_FONT).map((code, i) => [
        "glyph",
        4 + (i % 15) * 8,
        Math.floor(i / 15) * 16,
        Font.Large,
        code,
        colour(i),
        colour(i + 5),
      ]),
      ...codes(SMALL_FONT).map((code, i) => [
        "glyph",
        4 + (i % 30) * 4,
        120 + Math.floor(i / 30) * 6,
        Font.Small,
        code,
        colour(i),
        colour(i + 3),
      ]),
      ...PATTERNS.pictures.map((_, i) => ["cell", 4 + 7 * i, 150, colour(i + 1), i]),
    ]);
  });

  test("draws random calls, up to the screen's edges, as the simulator does", () => {
    const random = new Random(scale);
    const colour = () => random.below(PALETTE_RGB.length);
    const place = (w, h) => [
      random.pick([random.below(5), 128 - w - random.below(5), random.below(129 - w)]),
      random.below(161 - h),
    ];
    const makers = [
      (w = 1 + random.below(20), h = 1 + random.below(20)) => [
        "fill",
        ...place(w, h),
        w,
        h,
        colour(),
      ],
      () => ["cell", ...place(7, 7), colour(), random.below(9)],
      () => ["glyph", ...place(8, 16), Font.Large, 32 + random.below(91), colour(), colour()],
      () => ["glyph", ...place(4, 6), Font.Small, 32 + random.below(59), colour(), colour()],
    ];
    expectDrawnAlike(Array.from({ length: 300 }, () => random.pick(makers)()));
  });

  test("draws bitmaps of any size as the simulator does, also across the edges", () => {
    const random = new Random(scale);
    const calls = Array.from({ length: 60 }, (_, index) => {
      const [w, h] = index === 0 ? [140, 20] : [random.below(40), random.below(40)];
      const place = [random.below(160) - 30, random.below(190) - 30];
      return ["bitmap", ...place, w, h, Address.Scratch, random.below(8), random.below(8)];
    });
    expectDrawnAlike(
      calls,
      calls.map((call) => call.with(5, BITS)),
    );
  });

  test("uses the cart's own palette and patterns, from the first clearing on", () => {
    const random = new Random(4);
    const palette = Array.from({ length: 32 }, () => random.below(0x1000000));
    const patterns = palette.map(() => Array.from({ length: 5 }, () => random.below(32)));
    const calls = Array.from({ length: 34 }, (_, i) => ["cell", 10 + 2 * i, 4 * i, i % 32, i - 1]);
    expectDrawnAlike(calls, calls, { ...PROBE_CART, palette, patterns });
  });

  test("puts the border on the panel's outermost pixels", () => {
    expectDrawnAlike(
      [["border", Colour.White]],
      [
        ["fill", left, 0, width, 160, Colour.White],
        ["fill", left + 1, 1, width - 2, 158, Colour.Background],
      ],
    );
  });

  test("leaves out what lies off the screen", () => {
    expectDrawnAlike(
      [
        ["fill", -10, -10, 30, 30, Colour.Red],
        ["fill", 100, 150, 1000, 1000, Colour.Green],
        ["fill", 50, 50, 0, 5, Colour.White],
        ["fill", -(2 ** 31), 0, 2 ** 31 - 1, 50, Colour.White],
        ["fill", -5, -5, -(2 ** 31), -(2 ** 31), Colour.White],
        ["fill", 2 ** 31 - 1, 0, 2 ** 31 - 1, 50, Colour.White],
        ["cell", 500, 20, Colour.White, 0],
        ["glyph", 20, -16, Font.Large, 65, Colour.White, Colour.White],
      ],
      [
        ["fill", 0, 0, 20, 20, Colour.Red],
        ["fill", 100, 150, 28, 10, Colour.Green],
      ],
    );
  });

  test("sends a range only when it changes, and nothing while nothing does", () => {
    const board = booted(probeBoard({}, description));
    const before = board.spiBytes;
    const corners = [
      [29, 18],
      [36, 18],
      [36, 25],
      [50, 39],
    ];
    draw(
      board,
      corners.map((corner) => ["cell", ...corner, Colour.Purple, 0]),
    );
    board.run(100);
    expect(board.spiBytes - before).toBe(11 + 6 + 6 + 11 + 4 * 25 * scale ** 2 * bytesPerPixel);
  });

  test("loses no sample in a full redraw and a page change, at four cycles an instruction", () => {
    const savePages = savePagesWith(...[1, 2, 3].map((number) => numberedBlock(number)));
    const board = booted(probeBoard({ savePages, cyclesPerInstruction: 4 }, description));
    writeCart(board, Address.Block, numberedBlock(4));
    setDrawing(
      board,
      [1, 2].map((colour) => ["fill", 0, 0, 128, 160, colour]),
    );
    expectEverySampleToBeStepped(board, Press.Redraw | Press.Save);
    expect(board.flashErases).toBe(1);
  });
});

/** Changes the quiet buttons and the limit switches before every tick, and checks that the cart saw exactly that. */
function expectEverySampleToBeStepped(board, firstPress) {
  board.run(0.5);
  const random = new Random(5);
  const [began, stepsBefore] = [board.now, wordOf(board, Address.Steps)];
  let hash = wordOf(board, Address.InputHash);
  let ticks = 0;
  board.beforeTick = () => {
    const inputs =
      ticks++ === 0
        ? firstPress
        : random.below(8) * Input.Button6 + random.below(4) * Input.LimitLeft;
    board.buttons = inputs;
    hash = (Math.imul(hash, 31) + inputs) >>> 0;
    return true;
  };
  board.run(600);
  expect(ticks).toBe(Math.round(board.now - began));
  expect(board.missedTicks).toBe(0);
  expect(wordOf(board, Address.Steps) - stepsBefore).toBe(ticks);
  expect(wordOf(board, Address.InputHash)).toBe(hash);
}

test("the millisecond counter's wrap, with samples queued across it, changes nothing", () => {
  const board = booted(probeBoard());
  board.run(0.2);
  board.writeWord("samples_taken", 2 ** 32 - 20);
  board.writeWord("samples_used", 2 ** 32 - 20);
  setDrawing(board, [["fill", 0, 0, 128, 160, Colour.Red]]);
  expectEverySampleToBeStepped(board, Press.Redraw);
  expect(board.readWord("samples_taken")).toBe(580);
});

test.each([
  [["fill", 0, 0, 1, 1, PALETTE_RGB.length], `no such colour ${PALETTE_RGB.length}`],
  [["glyph", 500, 0, 0, 65, 1, -1], "no such colour 4294967295"],
  [["bitmap", 0, 0, 9, 2, PROBE_CART.staticBytes - 3, 1, 2], "out of bounds"],
  [["bitmap", 0, 0, 2 ** 19, 2 ** 16, 0, 1, 2], "out of bounds"],
])("%j is a trap", (call, cause) => {
  const board = booted(probeBoard());
  setDrawing(board, [call]);
  tap(board, Press.Redraw, 100);
  expect(noticesOf(board)).toEqual([`Wasm trap: ${cause}`]);
});

describe("a cart that draws in slices", () => {
  function drawing(slices) {
    const board = booted(probeBoard({ cart: probeCart("drawSlice") }));
    setDrawing(board, [["fill", 0, 0, 16, 16, Colour.Red]]);
    setWord(board, Address.DrawSlices, slices);
    setWord(board, Address.Draws, 0);
    tap(board, Press.Redraw, 1);
    return board;
  }

  test("is stepped on time between them, until it has no more", () => {
    const board = drawing(200);
    expect(board.readWord("samples_taken") - wordOf(board, Address.Steps)).toBeLessThan(2);
    board.run(200);
    expect(wordOf(board, Address.Draws)).toBe(200);
  });

  test("for ever is still saved", () => {
    const board = drawing(1e9);
    writeCart(board, Address.Block, numberedBlock(1, 8));
    tap(board, Press.Save, 280);
    expect(newestBlock(board.savePages, 0, 8)).toEqual(numberedBlock(1, 8));
  });
});

function powerUp(board) {
  board.powerCycle();
  board.runTo("cart_draw");
}

test("each pin gives its own input, and those held at power-up reach `start`", () => {
  const board = probeBoard();
  const eachButton = DEFAULT_BOARD.buttons.map((_, bit) => 1 << bit);
  for (const buttons of [0, ...eachButton, Input.LimitLeft, Input.LimitRight]) {
    board.buttons = buttons;
    powerUp(board);
    booted(board).run(1);
    expect(wordOf(board, Address.Held)).toBe(buttons);
    expect(wordOf(board, Address.Inputs)).toBe(buttons);
  }
});

test("the seed differs between power-ups", () => {
  const board = probeBoard();
  const seeds = Array.from({ length: 8 }, () => {
    powerUp(board);
    return wordOf(board, Address.Seed);
  });
  expect(new Set(seeds).size).toBe(seeds.length);
});

test("a flooded log drops whole lines, counts them, and says so", () => {
  const board = booted(probeBoard());
  let ticks = 0;
  board.beforeTick = () => (
    (board.buttons = ++ticks <= 1000 && ticks % 2 ? Input.Button8 : 0),
    true
  );
  board.run(1200);
  let next = 0;
  for (const line of board.uart.split("\r\n").slice(0, -1)) {
    const [, checked, number, dropped, crc] = /^\$((..) (?:L (\d+)|[GK] [\dA-F ]+))\*(....)$/.exec(
      line,
    );
    next += Number(dropped ?? 0);
    expect(parseInt(number, 16)).toBe(next++ % 256);
    expect(parseInt(crc, 16)).toBe(crcOf(checked));
  }
  const notices = logOf(board).filter((body) => body.startsWith("L")).length;
  expect(notices).toBeGreaterThan(0);
  expect(next - notices, "a line for the game, and one for each change").toBe(1 + 1000);
  expect(wordOf(board, Address.Steps)).toBeGreaterThanOrEqual(ticks);
});
