import { describe, expect, test } from "vitest";
import { BLOCK_BYTES, MAX_BLOCK_BYTES, Report } from "../../assembly/console/contract.ts";
import { newestBlock, savePagesOf, savePagesWith, savesIn } from "../../sim/board/journal.ts";
import { Random } from "../../sim/console/random.ts";
import { Address, blockIn, FirstByte, numberedBlock, Press, probeBoard } from "./probe.ts";
import { PROBE_CART, probeCart, save, setWord, wordOf, writeCart } from "./probe.ts";
import { booted, noticesOf, tap } from "./support.ts";

const PAGE_BYTES = 1024;
const OVERHEAD_BYTES = 20;
const BLANK = new Uint8Array(BLOCK_BYTES);
const NOT_SAVED = "Not saved: the flash no longer programs";

const LARGE = probeCart("blockBytes");
const cartWith = (id) => ({ ...LARGE, id });
const firstBlocks = (count) => Array.from({ length: count }, (_, i) => numberedBlock(i + 1));
const pagesWith = (...blocks) => savePagesOf(...blocks.map((block) => ({ cart: 0, block })));
/** Two of these saves fill a page. */
const withSaves = (count) => ({ savePages: pagesWith(...firstBlocks(count)) });
const padded = (block) => Uint8Array.from(Buffer.concat([block], MAX_BLOCK_BYTES));

function loadedAfterPowerCycle(board, bytes = undefined) {
  board.powerCycle();
  board.runTo("cart_start");
  return blockIn(board, bytes);
}

/** The panel's waits are long and touch no flash, so each of these boots resumes after them. */
function loaderFor(cart = undefined, bytes = undefined) {
  const board = probeBoard({ cart });
  board.runUntil(() => board.spiBytes > 2);
  const snapshot = board.snapshot();
  return (savePages) => {
    board.restore({ ...snapshot, savePages });
    board.runTo("cart_start");
    return blockIn(board, bytes);
  };
}

test("saves leave exactly the documented layout, and each is loaded in turn", () => {
  const blocks = [numberedBlock(1, 480), numberedBlock(2, 5), numberedBlock(3, 400)].map(padded);
  const board = probeBoard({ cart: cartWith(77) });
  expect(loadedAfterPowerCycle(board)).toEqual(BLANK);
  for (const block of blocks) {
    save(booted(board), block);
    expect(loadedAfterPowerCycle(board, MAX_BLOCK_BYTES)).toEqual(block);
  }
  expect(board.savePages).toEqual(savePagesOf(...blocks.map((block) => ({ cart: 77, block }))));
  const header = Buffer.from(board.savePages.subarray(500, 516)).toString("hex");
  expect(header).toBe("52444332" + "04000000" + "4d000000" + "02000000");
});

test.each([
  [480, 2],
  [320, 3],
  [184, 5],
])("a page takes a block of %i bytes %i times, and an unchanged one is not written", (bytes, n) => {
  const board = booted(probeBoard({ cart: LARGE }));
  for (let number = 1; number <= 4 * n; number++) save(board, numberedBlock(number, bytes));
  expect(board.flashErases).toBe(3);
  const operations = board.flashOperations;
  save(board, numberedBlock(4 * n, bytes));
  expect(board.flashOperations).toBe(operations);
  expect(loadedAfterPowerCycle(board, bytes)).toEqual(numberedBlock(4 * n, bytes));
});

test.each([1, 2, 3, 4, 5, 6])("%i records of format 1 are loaded, and then superseded", (count) => {
  const board = booted(probeBoard({ savePages: savePagesWith(...firstBlocks(count)) }));
  expect(blockIn(board)).toEqual(numberedBlock(count));
  save(board, numberedBlock(9));
  expect(loadedAfterPowerCycle(board)).toEqual(numberedBlock(9));
});

describe("with several carts", () => {
  /** Flashes a cart over these save pages, and has it save each block. */
  function played(savePages, id, blocks) {
    const board = booted(probeBoard({ cart: cartWith(id), savePages }), 5000);
    const found = blockIn(board, MAX_BLOCK_BYTES);
    blocks.forEach((block) => save(board, padded(block)));
    return { found, pages: board.savePages.slice(), erases: board.flashErases };
  }
  const sized = (bytes, count) => firstBlocks(count).map(([n]) => numberedBlock(20 + n, bytes));

  test("none reads another's save, and each finds its own after the others have played", () => {
    const first = played(savePagesWith(...firstBlocks(5)), 7, sized(100, 12));
    const second = played(first.pages, 8, sized(200, 7));
    expect([first.found, second.found]).toEqual([padded(BLANK), padded(BLANK)]);
    expect(Math.min(first.erases, second.erases), "both pages were erased").toBeGreaterThan(1);
    expect(played(second.pages, 0, []).found).toEqual(padded(numberedBlock(5)));
    expect(played(second.pages, 7, []).found).toEqual(padded(numberedBlock(32, 100)));
    expect(played(second.pages, 8, []).found).toEqual(padded(numberedBlock(27, 200)));
  });

  test("none gives way: a block that does not fit beside them is not written", () => {
    const saves = [0, 1, 2 ** 32 - 1].map((cart) => ({ cart, block: numberedBlock(9, 200) }));
    const fitting = played(savePagesOf(...saves), 4, sized(344, 3));
    expect(fitting.erases).toBe(2);
    for (const { cart, block } of saves) expect(newestBlock(fitting.pages, cart, 0)).toEqual(block);
    expect(newestBlock(fitting.pages, 4)).toEqual(numberedBlock(23, 344));
    expect(played(fitting.pages, 4, sized(348, 3)).pages).toEqual(fitting.pages);
  });

  test("a block that holds the picture of a record is not taken for one", () => {
    const picture = pagesWith(numberedBlock(9, 40)).subarray(0, 60);
    const savePages = savePagesOf({ cart: 7, block: picture });
    expect(played(savePages, 0, []).found).toEqual(padded(BLANK));
  });
});

describe("a power cut", () => {
  const halfWords = (bytes) => (bytes + OVERHEAD_BYTES) / 2;
  const others = [0, 5].map((cart) => ({ cart, block: numberedBlock(40 + cart, 24) }));
  const own = (number, bytes) => ({ cart: 7, block: numberedBlock(number, bytes) });

  test.each([
    ["within a page", [...others, own(1, 200)], halfWords(120)],
    [
      "that changes the page",
      [own(1, 480), own(2, 480), own(3, 360), own(4, 480), ...others],
      1 + 2 * halfWords(24) + halfWords(120),
    ],
  ])("at every flash operation of a save %s loses no cart anything", (_, saves, operations) => {
    const old = padded(saves.findLast(({ cart }) => cart === 7).block);
    const [fresh, later] = [50, 51].map((number) => padded(numberedBlock(number, 120)));
    const board = booted(probeBoard({ cart: cartWith(7), savePages: savePagesOf(...saves) }));
    const beforeSave = board.snapshot();
    const load = loaderFor(cartWith(7), MAX_BLOCK_BYTES);
    const loaders = others.map(({ cart }) => loaderFor(cartWith(cart), 24));
    const expectOthersWhole = (pages) =>
      expect(loaders.map((loader) => loader(pages))).toEqual(others.map(({ block }) => block));
    let spoilt = 0;
    const cuts = Array.from({ length: operations }, (_, i) => i + 1).filter(
      (cut) => process.env.FULL || cut <= 2 || cut >= operations - 1 || cut % 11 === 0,
    );
    for (const cut of cuts) {
      board.restore(beforeSave);
      board.cutPowerAtFlashOperation(cut);
      save(board, fresh);
      expect(board.isPowered, `operation ${cut}`).toBe(false);
      board.powerCycle();
      const pages = board.savePages.slice();
      spoilt += Number(!Buffer.from(pages).equals(beforeSave.savePages));
      expect(cut < operations ? [old] : [old, fresh]).toContainEqual(load(pages));
      expectOthersWhole(pages);

      board.restore({ ...beforeSave, savePages: pages });
      save(board, later);
      expect(load(board.savePages), `the save after a cut at ${cut}`).toEqual(later);
      expectOthersWhole(board.savePages);
    }
    expect(spoilt).toBeGreaterThanOrEqual(cuts.length - 1);

    board.restore(beforeSave);
    board.cutPowerAtFlashOperation(operations + 1);
    save(board, fresh);
    expect(board.isPowered, "those were all the operations").toBe(true);
    expect(loadedAfterPowerCycle(board, MAX_BLOCK_BYTES)).toEqual(fresh);
  });

  test("among the saves of five carts, in any order, costs none its last one", () => {
    const random = new Random(11);
    const carts = [0, 1, 2, 3, 4].map((id) => {
      // A large block might not fit beside the rest, and each boot would say so for three seconds.
      const cart = id === 0 ? LARGE : { ...PROBE_CART, id };
      const board = booted(probeBoard({ cart }));
      const bytes = id === 0 ? 344 : 24 * id;
      return { id, bytes, board, running: board.snapshot(), load: loaderFor(cart, bytes) };
    });
    const kept = carts.map(({ bytes }) => new Uint8Array(bytes));
    let [pages, erases] = [carts[0].running.savePages, 0];
    for (let round = 1; round <= 40; round++) {
      const { id, bytes, board, running, load } = random.pick(carts);
      const attempt = numberedBlock(round, bytes);
      board.restore({ ...running, savePages: pages });
      board.run(random.below(20));
      board.cutPowerAtFlashOperation(random.pick([1 + random.below(300), 999]));
      save(board, padded(attempt));
      const acceptable = board.isPowered ? [attempt] : [kept[id], attempt];
      erases += board.flashErases;
      board.powerCycle();
      pages = board.savePages.slice();
      kept[id] = load(pages);
      expect(acceptable, `round ${round}`).toContainEqual(kept[id]);
      expect(
        carts.map((cart) => cart.load(pages)),
        `round ${round}`,
      ).toEqual(kept);
    }
    expect(erases).toBeGreaterThan(4);
  });

  test("again and again, often during an erase, loses neither a save nor format 1's", () => {
    const random = new Random(7);
    const savePages = savePagesWith(...firstBlocks(6));
    const board = booted(probeBoard({ cart: cartWith(7), savePages }));
    const running = board.snapshot();
    const [load, loadFirst] = [loaderFor(cartWith(7)), loaderFor()];
    let [pages, kept] = [running.savePages, BLANK];
    for (let round = 0; round < 60; round++) {
      const attempt = numberedBlock(7 + round);
      board.restore({ ...running, savePages: pages });
      // What a cut leaves depends on when it comes.
      board.run(random.below(20));
      board.cutPowerAtFlashOperation(random.pick([1, 1, 1 + random.below(349), 175, 349, 999]));
      save(board, attempt);
      const acceptable = board.isPowered ? [attempt] : [kept, attempt];
      board.powerCycle();
      pages = board.savePages.slice();
      kept = load(pages);
      expect(acceptable, `round ${round}`).toContainEqual(kept);
      expect(loadFirst(pages), `round ${round}`).toEqual(numberedBlock(6));
    }
  });
});

describe("in the background", () => {
  const saved = (board) => newestBlock(board.savePages);

  test("a save keeps no step waiting for a third of a millisecond", () => {
    const board = booted(probeBoard(withSaves(1)));
    writeCart(board, Address.Block, numberedBlock(2));
    board.buttons = Press.Save;
    let tickAt;
    board.beforeTick = () => ((tickAt = board.now), true);
    const waits = Array.from({ length: 30 }, () => {
      board.run(0.01);
      board.runTo("cart_step");
      return board.now - tickAt;
    });
    expect(saved(board)).toEqual(numberedBlock(2));
    expect(Math.max(...waits)).toBeLessThan(0.33);
  });

  test("an erase waits until no one steers, and the save is then in flash within 60 ms", () => {
    const board = booted(probeBoard(withSaves(3)));
    setWord(board, Address.IsSteering, 1);
    save(board, numberedBlock(4));
    expect(saved(board), "a save that needs no erase does not wait").toEqual(numberedBlock(4));
    save(board, numberedBlock(5));
    board.run(1000);
    expect(board.flashErases).toBe(0);
    writeCart(board, Address.Block, numberedBlock(6));
    setWord(board, Address.IsSteering, 0);
    board.run(60);
    expect(saved(board)).toEqual(numberedBlock(6));
  });

  test("a second save that is held up takes a chance of one millisecond, in mid-drawing", () => {
    const board = booted(probeBoard({ ...withSaves(4), cart: probeCart("drawSlice") }));
    setWord(board, Address.IsSteering, 1);
    const erasesAfterChance = (block) => {
      save(board, block);
      setWord(board, Address.DrawSlices, 2000);
      setWord(board, Address.Report, Report.Redraw);
      board.run(2);
      setWord(board, Address.IsSteering, 0);
      board.run(1);
      setWord(board, Address.IsSteering, 1);
      board.run(200);
      return board.flashErases;
    };
    expect([5, 6].map((number) => erasesAfterChance(numberedBlock(number)))).toEqual([0, 1]);
    expect(saved(board)).toEqual(numberedBlock(6));
  });

  test("a block that changes while it is written is never stored half and half", () => {
    const board = booted(probeBoard(withSaves(1)));
    writeCart(board, Address.Block, numberedBlock(2));
    board.buttons = Press.Save;
    board.runUntil(() => board.flashOperations > 50);
    writeCart(board, Address.Block, numberedBlock(3));
    board.run(100);
    const blocks = savesIn(board.savePages).map(({ block }) => block);
    expect(blocks).toEqual([numberedBlock(1), numberedBlock(3)]);
  });

  test("a block that every step changes is saved all the same", () => {
    const board = booted(probeBoard());
    setWord(board, Address.IsRestless, 1);
    save(board, numberedBlock(2));
    expect(saved(board).subarray(0, 200)).toEqual(numberedBlock(2).subarray(0, 200));
    const operations = board.flashOperations;
    board.run(200);
    expect(board.flashOperations).toBe(operations);
  });

  test("a cart that saves in slices is asked until it has finished, between steps", () => {
    const board = booted(probeBoard({ cart: probeCart("saveSlice") }));
    setWord(board, Address.SaveSlices, 2000);
    writeCart(board, Address.Block, numberedBlock(2));
    const steps = wordOf(board, Address.Steps);
    setWord(board, Address.Report, Report.Save);
    board.runUntil(() => board.flashOperations > 0);
    expect(wordOf(board, Address.SaveSlices)).toBe(0);
    expect(wordOf(board, Address.Steps) - steps).toBeGreaterThan(5);
    tap(board, 0);
    expect(saved(board)).toEqual(numberedBlock(2));
  });
});

test.each([
  ["zeros", new Uint8Array(2 * PAGE_BYTES)],
  ["another program's bytes", new Random(3).bytes(2 * PAGE_BYTES)],
  ["one magic number over and over", Buffer.alloc(2 * PAGE_BYTES, "RDC1")],
  ["the other over and over", Buffer.alloc(2 * PAGE_BYTES, "RDC2")],
])("flash that holds %s gives a blank block, and takes saves", (_, savePages) => {
  const board = booted(probeBoard({ savePages }));
  expect(blockIn(board)).toEqual(BLANK);
  firstBlocks(4).forEach((block) => save(board, block));
  expect(loadedAfterPowerCycle(board)).toEqual(numberedBlock(4));
});

test("a wrong bit anywhere in the newest record gives the one before", () => {
  const load = loaderFor();
  for (const byte of [0, 5, 8, 12, 13, 15, 100, 347]) {
    const { savePages } = withSaves(3);
    savePages[PAGE_BYTES + byte] ^= 0x10;
    expect(newestBlock(savePages)).toEqual(numberedBlock(2));
    expect(load(savePages), `byte ${byte}`).toEqual(numberedBlock(2));
  }
});

test("an impossible game is reported", () => {
  const board = booted(probeBoard({ savePages: pagesWith(BLANK.with(0, FirstByte.Impossible)) }));
  board.run(20);
  expect(noticesOf(board)).toEqual(["Saved game impossible: starting a new one"]);
});

describe("worn flash", () => {
  test("neither stops the game nor costs it time, and the last good save stays", () => {
    const board = booted(probeBoard(withSaves(3)));
    const began = board.now;
    [0, 1].forEach((page) => board.wearOut(page));
    [50, 51].forEach((number) => save(board, numberedBlock(number)));
    board.run(100);
    expect(noticesOf(board)).toEqual([NOT_SAVED, NOT_SAVED]);
    expect(board.leds[1]).toBe(true);
    expect(Math.abs(wordOf(board, Address.Steps) - (board.now - began))).toBeLessThan(2);
    expect(loadedAfterPowerCycle(board)).toEqual(numberedBlock(3));
  });

  test("in one page sends saves to the other, which is never erased with the only record", () => {
    const board = booted(probeBoard());
    board.wearOut(0);
    firstBlocks(3).forEach((block) => save(board, block));
    expect(noticesOf(board)).toEqual([NOT_SAVED]);
    expect(loadedAfterPowerCycle(board)).toEqual(numberedBlock(2));
  });
});
