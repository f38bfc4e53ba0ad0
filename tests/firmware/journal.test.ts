import { describe, expect, test } from "vitest";
import { BLOCK_BYTES } from "../../assembly/contract.ts";
import { Random } from "../../sim/console/random.ts";
import { newestBlock, RECORD_BYTES, savePagesWith } from "../../sim/board/journal.ts";
import { Address, blockIn, FirstByte, numberedBlock, probeBoard, save, wordOf } from "./probe.ts";
import { booted, noticesOf } from "./support.ts";

const PAGE_BYTES = 1024;
const BLANK = new Uint8Array(BLOCK_BYTES);
const NOT_SAVED = "Not saved: the flash no longer programs";

const firstBlocks = (count) => Array.from({ length: count }, (_, i) => numberedBlock(i + 1));
const withSaves = (count) => ({ savePages: savePagesWith(...firstBlocks(count)) });

function loadedAfterPowerCycle(board) {
  board.powerCycle();
  board.runTo("cart_start");
  return blockIn(board);
}

test("six saves leave exactly the documented layout, and each is loaded in turn", () => {
  const board = probeBoard();
  expect(loadedAfterPowerCycle(board)).toEqual(BLANK);
  for (const block of firstBlocks(6)) {
    save(booted(board), block);
    expect(loadedAfterPowerCycle(board)).toEqual(block);
  }
  expect(board.savePages).toEqual(withSaves(6).savePages);
});

test("a page is erased once in three saves, and a save that changes nothing is not written", () => {
  const board = booted(probeBoard());
  firstBlocks(18).forEach((block) => save(board, block));
  expect(board.flashErases).toBe(6);
  const operations = board.flashOperations;
  save(board, numberedBlock(18));
  expect(board.flashOperations).toBe(operations);
  expect(loadedAfterPowerCycle(board)).toEqual(numberedBlock(18));
});

describe("a power cut", () => {
  test.each([
    ["within a page", 4, RECORD_BYTES / 2],
    ["that changes the page", 6, 1 + RECORD_BYTES / 2],
  ])("at every flash operation of a save %s leaves the old or the new", (_, saves, operations) => {
    const [old, fresh, later] = [saves, 50, 51].map(numberedBlock);
    const board = booted(probeBoard(withSaves(saves)));
    // The panel's waits are long and touch no flash, so each boot resumes just after them.
    const beforeSave = board.snapshot();
    const bootWith = afterPanelWaits();
    let spoilt = 0;
    for (let cut = 1; cut <= operations; cut++) {
      board.restore(beforeSave);
      board.cutPowerAtFlashOperation(cut);
      save(board, fresh);
      expect(board.isPowered, `operation ${cut}`).toBe(false);
      board.powerCycle();
      const pages = board.savePages.slice();
      spoilt += Number(!Buffer.from(pages).equals(beforeSave.savePages));
      expect(cut < operations ? [old] : [old, fresh]).toContainEqual(bootWith(pages));

      board.restore({ ...beforeSave, savePages: pages });
      save(board, later);
      expect(bootWith(board.savePages), `the save after a cut at ${cut}`).toEqual(later);
    }
    expect(spoilt).toBeGreaterThanOrEqual(operations - 1);

    board.restore(beforeSave);
    board.cutPowerAtFlashOperation(operations + 1);
    save(board, fresh);
    expect(board.isPowered, "those were all the operations").toBe(true);
    expect(loadedAfterPowerCycle(board)).toEqual(fresh);
  });

  test("again and again, often during an erase, never loses the last whole save", () => {
    const random = new Random(7);
    const board = booted(probeBoard(withSaves(6)));
    const running = board.snapshot();
    const bootWith = afterPanelWaits();
    let [pages, kept] = [running.savePages, numberedBlock(6)];
    for (let round = 0; round < 120; round++) {
      const attempt = numberedBlock(7 + round);
      board.restore({ ...running, savePages: pages });
      // What a cut leaves depends on when it comes.
      board.run(random.below(20));
      board.cutPowerAtFlashOperation(random.pick([1, 1, 1 + random.below(171), 170, 171, 999]));
      save(board, attempt);
      const acceptable = board.isPowered ? [attempt] : [kept, attempt];
      board.powerCycle();
      pages = board.savePages.slice();
      kept = bootWith(pages);
      expect(acceptable, `round ${round}`).toContainEqual(kept);
    }
  });

  function afterPanelWaits() {
    const board = probeBoard();
    board.runTo("cart_instantiate");
    const snapshot = board.snapshot();
    return (savePages) => {
      board.restore({ ...snapshot, savePages });
      board.runTo("cart_start");
      return blockIn(board);
    };
  }
});

test.each([
  ["zeros", new Uint8Array(2 * PAGE_BYTES)],
  ["another program's bytes", new Random(3).bytes(2 * PAGE_BYTES)],
  ["the magic number over and over", Buffer.alloc(2 * PAGE_BYTES, "RDC1")],
])("flash that holds %s gives a blank block, and takes saves", (_, savePages) => {
  const board = booted(probeBoard({ savePages }));
  expect(blockIn(board)).toEqual(BLANK);
  firstBlocks(4).forEach((block) => save(board, block));
  expect(loadedAfterPowerCycle(board)).toEqual(numberedBlock(4));
});

test.each([0, 5, 100, 339])("a wrong bit in byte %i of the newest gives the one before", (byte) => {
  const { savePages } = withSaves(4);
  savePages[PAGE_BYTES + byte] ^= 0x10;
  expect(newestBlock(savePages)).toEqual(numberedBlock(3));
  expect(blockIn(booted(probeBoard({ savePages })))).toEqual(numberedBlock(3));
});

test("a block that the cart refuses is reported", () => {
  const savePages = savePagesWith(BLANK.with(0, FirstByte.Refused));
  const board = booted(probeBoard({ savePages }));
  board.run(20);
  expect(noticesOf(board)).toEqual(["Save not understood: using the defaults"]);
});

describe("worn flash", () => {
  test("neither stops the game nor costs it time, and the last good save stays", () => {
    const board = booted(probeBoard(withSaves(4)));
    const began = board.now;
    [0, 1].forEach((page) => board.wearOut(page));
    [50, 51].forEach((number) => save(board, numberedBlock(number)));
    expect(noticesOf(board)).toEqual([NOT_SAVED, NOT_SAVED]);
    expect(board.leds[1]).toBe(true);
    expect(Math.abs(wordOf(board, Address.Steps) - (board.now - began))).toBeLessThan(2);
    expect(loadedAfterPowerCycle(board)).toEqual(numberedBlock(4));
  });

  test("in one page sends saves to the other, which is never erased with the only record", () => {
    const board = booted(probeBoard());
    board.wearOut(0);
    firstBlocks(4).forEach((block) => save(board, block));
    expect(noticesOf(board)).toEqual([NOT_SAVED]);
    expect(loadedAfterPowerCycle(board)).toEqual(numberedBlock(3));
  });
});
