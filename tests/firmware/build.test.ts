import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { BOARDS, DEFAULT_BOARD } from "../../boards/index.ts";
import { run } from "../../scripts/c-tools/run-program.ts";
import {
  cartRamBytesOf,
  chipCartOf,
  PROBE_RING_SHARE_BYTES,
} from "../../compiler/link/chip-cart.ts";
import { firmwareFiles } from "../../compiler/link/files.ts";
import { buildImage, MIN_STACK_BYTES } from "../../compiler/link/image.ts";
import { Symbols } from "../../compiler/link/symbols.ts";
import { BUILD } from "../../compiler/paths.ts";
import { Address, Press, PROBE_CART, probeBoard, probeCart, wordOf } from "./probe.ts";
import { numberedBlock, setDrawing, writeCart } from "./probe.ts";
import { booted, noticesOf, tap } from "./support.ts";
import { attempt } from "../support/command.ts";
import { IS_FULL } from "../support/sweep.ts";

const folder = mkdtempSync(join(tmpdir(), "rdc image's {é} "));
afterAll(() => rmSync(folder, { recursive: true }));

test.each(BOARDS)("binutils find the bin of $name in its hex and its elf", (board) => {
  const files = firmwareFiles(board);
  const copy = join(folder, "copy.bin");
  for (const input of [["-I", "ihex", files.hex], [files.elf]]) {
    run("arm-none-eabi-objcopy", ["-O", "binary", ...input, copy]);
    expect(readFileSync(copy).equals(readFileSync(files.bin))).toBe(true);
  }
  expect(readFileSync(files.hex, "utf8"), "it begins at 0x08000000").toMatch(/^:020000040800F2/);
  const notice = readdirSync(files.folder).find((name) => name.startsWith("LICENSE"));
  expect(readFileSync(join(files.folder, notice), "utf8")).toMatch(/Permission is hereby granted/);
});

test.each([
  ["buttons_wait", /drivers.buttons\.c:\d+/],
  ["import_cell", /pieces.imports\.c:\d+/],
  ["receive_start", /pieces.receive\.c:\d+/],
])("the elf turns the address of %s into a line of the console's source", (name, line) => {
  const { elf } = firmwareFiles(DEFAULT_BOARD);
  const address = new Symbols(readFileSync(elf)).address(name).toString(16);
  expect(run("arm-none-eabi-addr2line", ["-e", elf, address])).toMatch(line);
});

test("the elf gives the cart's memory and globals by name", () => {
  const board = booted(probeBoard());
  board.run(6.5);
  expect(board.read("cart_memory")).toHaveLength(PROBE_CART.staticBytes);
  expect(wordOf(board, Address.Steps)).toBe(7);
  expect(board.read("cart_globals")).toEqual(new Uint8Array(Uint32Array.of(1007).buffer));
});

describe("a cart's limits", () => {
  // Without a heap, its recursion would take all that is left.
  const withHeap = { ...PROBE_CART, hasHeap: true };
  const room = cartRamBytesOf(DEFAULT_BOARD.memory) - chipCartOf(withHeap).packed.workBytes;

  test.each(BOARDS)("a heap takes the RAM that is left, and the C stack fits on $name", (board) => {
    const cart = probeCart("receive sticks", { hasHeap: true });
    const device = booted(probeBoard({ cart }, board));
    const { memoryBytes, drawQueueBytes } = chipCartOf(cart, board.memory);
    expect(wordOf(device, Address.MemoryBytes)).toBe(memoryBytes);
    expect(memoryBytes + drawQueueBytes + PROBE_RING_SHARE_BYTES).toBeCloseTo(
      board.name === "blue-pill" ? room + 10_240 : room,
      -2,
    );
    // The deepest calls: drawing, and then a trap while drawing, from within a save.
    writeCart(device, Address.Block, numberedBlock(1));
    device.buttons = Press.Save;
    device.runUntil(() => device.flashOperations > 20);
    setDrawing(device, [
      ["glyph", 8, 8, 0, 65, 1, 2],
      ["glyph", 8, 8, 0, 65, 1, 99],
    ]);
    tap(device, Press.Redraw, 300);
    expect(noticesOf(device)).toEqual([expect.stringMatching(/^Wasm trap: no such colour \d+$/)]);
    expect(device.peakStackBytes).toBeLessThanOrEqual(MIN_STACK_BYTES);
  });

  test.each(BOARDS)("top-level code that draws and aborts fits the C stack of $name", (board) => {
    const cart = probeCart("", { hasHeap: true, topLevel: "drawAndAbort" });
    const device = probeBoard({ cart }, board);
    device.run(700);
    expect(noticesOf(device)).toEqual(["Wasm trap: abort: "]);
    expect(device.peakStackBytes).toBeLessThanOrEqual(MIN_STACK_BYTES);
  });

  test("data beyond that is refused, with the figures", () => {
    const build = (staticBytes) => () => buildImage({ ...withHeap, staticBytes }, DEFAULT_BOARD);
    expect(build(room)).not.toThrow();
    expect(build(room + 1)).toThrow(`takes ${room + 1} bytes, and there is room for ${room}.`);
  });

  test("an image never reaches the save pages", () => {
    const build = (bytes, board) => {
      const patterns = [...PROBE_CART.patterns, Array(bytes).fill(0)];
      return buildImage({ ...PROBE_CART, patterns, optimise: "size" }, board).flashBytes;
    };
    const spare = 30_720 - build(0, DEFAULT_BOARD);
    expect(build(spare, DEFAULT_BOARD)).toBe(30_720);
    expect(() => build(spare + 4, DEFAULT_BOARD)).toThrow(
      /too much flash: the image takes \d+ bytes/,
    );
    expect(build(spare + 4000, BOARDS[2])).toBeGreaterThan(32_768);
  });

  test("it must have `step` and `draw`", () => {
    expect(() => chipCartOf(probeCart("", { exports: "step" }))).toThrow(/must export .*`draw`/);
  });
});

describe("rdc-tetris image, with no program on the PATH,", () => {
  const image = (...args) =>
    attempt(process.execPath, [join(BUILD, "cli.js"), "image", ...args], {
      cwd: folder,
      env: { PATH: "" },
    });

  test.runIf(IS_FULL)("writes what `npm run firmware` does, and prints its sizes", () => {
    const file = join("new folder é", "GAME.HEX");
    const { stdout, stderr } = image("--board", BOARDS[1].name, "--out", file);
    expect(stderr).toBe("");
    expect(stdout).toMatch(/flash +[\d,]+ of 30,720 bytes\n +RAM +[\d,]+ of 10,240 bytes/);
    const built = readFileSync(firmwareFiles(BOARDS[1]).hex);
    expect(readFileSync(join(folder, file)).equals(built)).toBe(true);
  });

  test.each([
    [[], /required option '--out/],
    [["--out", "game.uf2"], /^game.uf2: .* end in .bin/],
    [["--out", "x.bin", "--cart", "nowhere"], /nowhere is not a folder/],
  ])("refuses %j", (args, message) => {
    const { status, stderr } = image(...args);
    expect([status, existsSync(join(folder, "x.bin"))]).toEqual([1, false]);
    expect(stderr).toMatch(message);
  });
});
