import { describe, expect, test } from "vitest";
import { SMALL_FONT } from "../../assembly/console/art/small-font.ts";
import { CONTROLLERS } from "../../boards/index.ts";
import { savePagesWith } from "../../sim/board/journal.ts";
import { writeCart } from "../../compiler/link/cart-header.ts";
import { chipCartOf } from "../../compiler/link/chip-cart.ts";
import { Address, numberedBlock, Press, probeBoard, wordOf } from "./probe.ts";
import { PROBE_CART, setWord, stringIn } from "./probe.ts";
import { PLACE_TOP, textOn } from "./screen-text.ts";
import { booted, digits, logOf, noticesOf, resetCausesOf, tap } from "./support.ts";
import { sampleOf } from "../support/sweep.ts";

const WATCHDOG = "Watchdog: restarted after a hang";

function expectAnnouncedThenRestarted(board, message) {
  board.run(1000);
  expect(noticesOf(board)).toEqual([expect.stringMatching(message)]);
  expect(textOn(board)).toBe(noticesOf(board)[0]);
  expect(board.leds[1]).toBe(true);
  board.run(2000);
  expect(resetCausesOf(board), "there is time to read it").toEqual(["power"]);
  booted(board, 2000).run(100);
  expect(resetCausesOf(board)).toEqual(["power", "software"]);
  expect(wordOf(board, Address.Steps)).toBeCloseTo(100, -1);
  expect(board.hasShownNoise).toBe(false);
}

describe("a Wasm trap", () => {
  test.each(CONTROLLERS)("is shown on $name and logged after what led to it", (description) => {
    const board = booted(probeBoard({}, description));
    tap(board, Press.Redraw, 1);
    tap(board, Press.StoreOutOfBounds);
    expectAnnouncedThenRestarted(board, /^Wasm trap: .*bounds/);
    expect(
      logOf(board)
        .map((body) => body[0])
        .join(""),
    ).toBe("GKKTFG");
  });

  test("is shown and logged with its step, its build, and where it and its callers were", () => {
    const board = booted(probeBoard());
    board.run(4.5);
    tap(board, Press.Recurse, 200);
    expect(textOn(board, SMALL_FONT, [PLACE_TOP, 160])).toBe(logOf(board).at(-2));
    const { crc, packed, contents } = chipCartOf(PROBE_CART);
    const [, step, build, ...places] = logOf(board).at(-2).split(" ");
    expect([step, build, places.length]).toEqual(["6", digits(crc), 8]);
    expect(contents.packed.length).toBeGreaterThan(parseInt(places[0], 16));
    const [offset] = packed.wasmOffsetsAt(parseInt(places[1], 16));
    expect(PROBE_CART.wasm[offset], "a call").toBe(0x10);
  });

  test("by `abort` has the cart's own message", () => {
    const board = booted(probeBoard());
    setWord(board, Address.Abort, stringIn(board, "out of memory"));
    expectAnnouncedThenRestarted(board, /^Wasm trap: abort: out of memory$/);
  });

  test.each([2, 4321, 104])("comes of a string at %i that does not lie in memory", (address) => {
    const board = booted(probeBoard());
    setWord(board, Address.Scratch, 5000);
    setWord(board, Address.Log, address);
    board.run(100);
    expect(noticesOf(board)).toEqual(["Wasm trap: out of bounds"]);
  });

  test("ends endless recursion before the C stack suffers", () => {
    const board = booted(probeBoard());
    tap(board, Press.Recurse);
    expectAnnouncedThenRestarted(board, /^Wasm trap: .*overflow/);
  });
});

describe("a CPU fault", () => {
  const UDF = [0x00, 0xde];
  // movs r0, #0x60; lsls r0, r0, #24; ldr r0, [r0]
  const READ_NOWHERE = [0x60, 0x20, 0x00, 0x06, 0x00, 0x68];

  function faultIn(place, code) {
    const board = booted(probeBoard({ handleFaults: true }));
    board.run(0.5);
    const original = board.read(place, code.length);
    board.write(place, code);
    board.runTo("fault_handler");
    board.write(place, original);
    return board;
  }

  test.each(["cart_step", "buttons_read"])("in %s is shown with its address", (place) => {
    const board = faultIn(place, UDF);
    const address = board.symbols.address(place).toString(16).toUpperCase().padStart(8, "0");
    expectAnnouncedThenRestarted(board, `CPU fault: bad instruction at ${address}, CFSR=00010000`);
  });

  test("from an unknown address is called a bus error", () => {
    expectAnnouncedThenRestarted(faultIn("cart_step", READ_NOWHERE), /^CPU fault: bus error at 08/);
  });
});

describe("a console with a cart that it cannot run", () => {
  const { contents } = chipCartOf(PROBE_CART);
  const rewritten = (changes) => () => writeCart({ ...contents, ...changes }).bytes;
  test.each([
    ["none", "No cart", (bytes) => bytes.fill(0xff)],
    ["none, on the large panel", "No cart", (bytes) => bytes.fill(0xff), CONTROLLERS[1]],
    ["a wrong bit", "Damaged cart", (bytes) => bytes.with(-1, bytes.at(-1) ^ 1)],
    ["half of one", "Damaged cart", (bytes) => bytes.fill(0xff, bytes.length / 2)],
    ["an impossible size", "Damaged cart", (bytes) => bytes.fill(0x7f, 8, 12)],
    ["another contract", "Cart for another console", rewritten({ contractVersion: 3 })],
    ["another set", "Cart for another console", rewritten({ setHash: contents.setHash ^ 1 })],
  ])("says so of %s, and stays", (_, flaw, spoil, description = CONTROLLERS[0]) => {
    const savePages = savePagesWith(numberedBlock(1));
    const board = probeBoard({ savePages }, description);
    board.write("cart_flash", spoil(board.read("cart_flash")));
    board.run(6000);
    expect(noticesOf(board)).toEqual([`${flaw}: flash the image again`]);
    expect(textOn(board)).toBe(noticesOf(board)[0]);
    expect(resetCausesOf(board)).toEqual(["power"]);
    expect(board.savePages).toEqual(savePages);
  });
});

test.each([30_000, 60_000])("a watchdog at %i Hz ends a hang, and says so", (watchdogHz) => {
  const board = booted(probeBoard({ watchdogHz }));
  board.run(2500);
  const hungAt = board.now;
  tap(board, Press.Hang);
  board.runUntil(() => board.resets.length > 1, 2300);
  expect(board.resets[1].at - hungAt).toBeGreaterThan(1000);
  board.run(1000);
  expect(textOn(board)).toBe(WATCHDOG);
  booted(board, 3000).run(100);
  expect(resetCausesOf(board)).toEqual(["power", "watchdog"]);
  expect(noticesOf(board)).toEqual([WATCHDOG]);
  expect(textOn(board)).toBe("");
});

test.each(sampleOf(CONTROLLERS))(
  "a dead crystal leaves $name at 64 MHz, keeping time and baud rate",
  (description) => {
    const board = booted(probeBoard({ deadCrystal: true }, description));
    board.run(2000);
    expect(board.clockHz).toBe(64_000_000);
    expect(Math.abs(wordOf(board, Address.Steps) - 2000)).toBeLessThanOrEqual(1);
    expect(noticesOf(board)).toEqual([expect.stringMatching(/internal oscillator/)]);
    expect(board.leds[1]).toBe(true);
  },
);

test("LED1 is lit while the board starts, blinks while the game runs, and stops in a hang", () => {
  const board = probeBoard();
  const watch = (count) =>
    Array.from({ length: count }, () => (board.run(256), Number(board.leds[0]))).join("");
  board.run(1);
  expect(board.leds).toEqual([true, false]);
  booted(board).run(128);
  expect(watch(8)).toBe("10011001");
  expect(board.leds[1]).toBe(false);
  tap(board, Press.Hang);
  expect(watch(3)).toBe("111");
});
