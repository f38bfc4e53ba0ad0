// Several carts in one image, and the larger chip.
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Input } from "../../assembly/console/contract.ts";
import { withChip } from "../../boards/chips.ts";
import { DEFAULT_BOARD } from "../../boards/index.ts";
import { compileCart } from "../../compiler/index.ts";
import { chipCartOf } from "../../compiler/link/chip-cart.ts";
import { buildImage } from "../../compiler/link/image.ts";
import { intelHex } from "../../compiler/link/intel-hex.ts";
import { Linker } from "../../compiler/link/linker.ts";
import { Symbols } from "../../compiler/link/symbols.ts";
import { ROOT } from "../../compiler/paths.ts";
import { writeImage } from "../../probe/driver.ts";
import { Rig } from "../flash/rig.ts";
import { Address, blockIn, boardWithImage, numberedBlock, Press, PROBE_CART } from "./probe.ts";
import { probeCart, save, wordOf } from "./probe.ts";
import { textOn } from "./screen-text.ts";
import { booted, noticesOf, resetCausesOf, tap } from "./support.ts";

const C8 = withChip(DEFAULT_BOARD, "c8");
const launcher = await compileCart(join(ROOT, "assembly/launcher"));
const named = (name, id, more = {}) => ({ ...PROBE_CART, name, id, ...more });
const CART_ID_OFFSET = 20;
const runningId = (board) =>
  board.readWord(board.readWord(board.readWord("cart_chosen")) + CART_ID_OFFSET);
const padding = (bytes) => ({ patterns: [...PROBE_CART.patterns, Array(bytes).fill(0)] });

function choose(board, ...moves) {
  board.run(400);
  for (const button of moves) tap(board, button);
  tap(board, Input.Button5);
  return booted(board);
}

describe("the list", () => {
  const carts = [named("One", 1), named("Café 陳 with a long name", 2), named("Three", 3)];
  const image = buildImage({ carts, launcher }, DEFAULT_BOARD);

  test("waits with the names, sends nothing, and keeps the chosen press from the cart", () => {
    const board = boardWithImage(image);
    board.run(2500);
    expect(textOn(board, undefined, [8, 56])).toBe("One Cafe ? with a Three");
    expect([board.uart, resetCausesOf(board), board.hasShownNoise]).toEqual(["", ["power"], false]);
    choose(board).run(50);
    expect([runningId(board), wordOf(board, Address.Held)]).toEqual([1, 0]);
  });

  test("moves both ways, round its ends, and each cart keeps its own save", () => {
    const board = boardWithImage(image);
    const ways = [[Input.Button3], [Input.Button2]];
    for (const [index, moves] of ways.entries()) {
      expect(runningId(choose(board, ...moves))).toBe(2 + index);
      save(board, numberedBlock(2 + index));
      board.powerCycle();
    }
    for (const [index, moves] of ways.entries()) {
      expect(blockIn(choose(board, ...moves))).toEqual(numberedBlock(2 + index));
      board.powerCycle();
    }
  });

  test.each([
    ["software", Press.StoreOutOfBounds],
    ["watchdog", Press.Hang],
  ])("is left out after a restart by %s", (cause, press) => {
    const board = choose(boardWithImage(image), Input.Button3);
    tap(board, press);
    board.runUntil(() => resetCausesOf(board).includes(cause));
    expect(runningId(booted(board, 4000))).toBe(2);
  });

  test("holds at most eight", () => {
    const nine = Array(9).fill(PROBE_CART);
    expect(() => buildImage({ carts: nine, launcher }, C8)).toThrow("at most 8 carts");
  });
});

describe("the larger chip", () => {
  const carts = [named("One", 1, padding(9000)), named("Two", 2, padding(20_000))];
  const image = buildImage({ carts, launcher }, C8);
  const loaded = ({ bin, elf }) => ({ bin, symbols: new Symbols(elf) });
  const small = buildImage(named("Two", 2), DEFAULT_BOARD);

  test("is named when an image is too large for the smaller", () => {
    expect(() => buildImage({ carts, launcher }, DEFAULT_BOARD)).toThrow(
      /too much flash.*--chip c8/,
    );
    expect(() => buildImage(named("", 1, { staticBytes: 9000 }), DEFAULT_BOARD)).toThrow(
      /too much RAM.*--chip c8/,
    );
  });

  test("takes no console, and no cart, that would reach into the save pages", () => {
    expect(() => buildImage(named("", 1, padding(33_000)), C8)).toThrow("one side of the saves");
    // No real cart uses this much of the catalogue.
    const { place } = Linker.prototype;
    const placing = vi.spyOn(Linker.prototype, "place").mockImplementation(function (this: Linker) {
      place.call(this);
      this.append("more_pieces", new Uint8Array(22_000));
    });
    onTestFinished(() => placing.mockRestore());
    expect(() => buildImage(PROBE_CART, C8)).toThrow("must lie before the saves");
  });

  test("gives a cart 10 KB more RAM", () => {
    const cart = probeCart("", { hasHeap: true });
    const board = booted(boardWithImage(buildImage(cart, C8)));
    const [c6, c8] = [chipCartOf(cart), chipCartOf(cart, C8.memory)];
    // The queue of drawing commands takes a share of it.
    expect(wordOf(board, Address.MemoryBytes) + c8.drawQueueBytes).toBe(
      c6.memoryBytes + c6.drawQueueBytes + 10_240,
    );
    expect(noticesOf(board)).toEqual([]);
  });

  test("keeps the saves through a change of image either way", async () => {
    const rig = new Rig(loaded(small), { description: C8 });
    const { board } = rig;
    save(booted(board), numberedBlock(1));
    board.expectImage(loaded(image));
    expect(await rig.write(image.bin)).toHaveProperty("changedPages");
    expect(blockIn(choose(board, Input.Button3))).toEqual(numberedBlock(1));
    save(board, numberedBlock(2));
    await rig.write(small.bin);
    expect(blockIn(booted(board))).toEqual(numberedBlock(2));
  });

  test("its image is refused for the smaller one before anything is erased", async () => {
    const rig = new Rig(loaded(small));
    const writing = writeImage(rig.device, C8.memory, image.bin);
    await expect(writing).rejects.toHaveProperty("reason", "no-room");
    expect(rig.board.flashOperations).toBe(0);
  });

  test("has a .hex that leaves the save pages out", () => {
    const hex = intelHex(image.bin, C8.memory);
    expect(hex).toMatch(/^:10800000/m);
    expect(hex).not.toMatch(/^:..7[89A-F]..00/m);
  });

  test("its image, on the smaller one, says so", () => {
    const bin = image.bin.subarray(0, 30 * 1024);
    const board = boardWithImage({ ...image, bin, board: DEFAULT_BOARD });
    board.run(600);
    expect(textOn(board)).toBe("This image needs a C8 chip. Flash one made without --chip c8");
  });
});
