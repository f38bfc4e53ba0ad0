// No save is dropped or superseded unless the player says so.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Input } from "../../assembly/console/contract.ts";
import { CONTROLLERS, DEFAULT_BOARD } from "../../boards/index.ts";
import { prepareCart } from "../../cli/carts.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { newestBlock, savePagesOf, savePagesWith } from "../../sim/board/journal.ts";
import { BlockKind, Mode } from "../../sim/tetris/contract.ts";
import { TETRIS_SOURCE } from "../../sim/tetris/files.ts";
import { folder, write } from "../carts/support.ts";
import { blockIn, boardWithImage, FirstByte, numberedBlock, Press, probeBoard } from "./probe.ts";
import { PROBE_CART, save } from "./probe.ts";
import { textOn } from "./screen-text.ts";
import { blockOf, booted, gameBoard, resetCausesOf, tap } from "./support.ts";
import { sampleOf } from "../support/sweep.ts";

const OFFER = "It is kept, and saving is off. Hold button 1 to erase it";
const NOT_UNDERSTOOD = `Save not understood. ${OFFER}`;
const NOT_LOADED = `Save not loaded after crashes. ${OFFER}`;
const NO_ROOM = "Save may not fit. Make room with rdc-tetris saves --forget ID";
const BLANK = new Uint8Array(numberedBlock(1).length);

const beginningWith = (firstByte) => numberedBlock(9).with(0, firstByte);
const pagesWith = (block) => savePagesOf({ cart: 0, block });

/** Runs until a message of the start-up has been on the panel for a moment, and gives it. */
function messageOn(board) {
  board.runTo("cart_instantiate");
  board.run(500);
  return textOn(board);
}

function expectPlaysWithoutSave(board, savePages) {
  expect(blockIn(booted(board, 8000))).toEqual(BLANK);
  save(board, numberedBlock(2));
  expect(board.savePages).toEqual(savePages);
}

describe("a save that the cart does not understand", () => {
  const savePages = pagesWith(beginningWith(FirstByte.Refused));

  test.each([
    ["as it says", savePages],
    ["being larger than its block", pagesWith(numberedBlock(1, 332))],
  ])("%s is kept, and the panel says so", (_, savePages) => {
    const board = probeBoard({ savePages });
    expect(messageOn(board)).toBe(NOT_UNDERSTOOD);
    expectPlaysWithoutSave(board, savePages);
    expect(textOn(board)).toBe("");
  });

  test("is not erased by taps, by other buttons, or by a button that was down already", () => {
    const tapped = probeBoard({ savePages });
    messageOn(tapped);
    for (let i = 0; i < 4; i++) tap(tapped, Input.Button1, 1300);
    const other = probeBoard({ savePages });
    messageOn(other);
    other.buttons = Input.Button6 | Input.Button7 | Input.Button8;
    for (const board of [tapped, other, probeBoard({ savePages, buttons: Input.Button1 })]) {
      expectPlaysWithoutSave(board, savePages);
    }
  });

  test.each(sampleOf(CONTROLLERS))(
    "is erased by a held button, so Tetris on $name saves again",
    (name) => {
      const laterFormat = blockOf("mode marathon").with(3, 99);
      const neighbour = { cart: 7, block: numberedBlock(7) };
      const savePages = savePagesOf(neighbour, { cart: 0, block: laterFormat });
      const board = gameBoard({ savePages }, name);
      expect(messageOn(board)).toBe(NOT_UNDERSTOOD);
      tap(board, Input.Button1, 5000);
      expect(textOn(board)).toBe("Erasing the save");
      booted(board, 4000).run(200);
      expect(newestBlock(board.savePages)[3]).toBeLessThan(99);
      expect(newestBlock(board.savePages, 7)).toEqual(neighbour.block);
      board.powerCycle();
      expect(booted(board).leds[1], "no trouble").toBe(false);
    },
  );
});

describe("a save that crashes the game at every boot", () => {
  function atOffer(savePages) {
    const board = probeBoard({ savePages });
    board.runUntil(() => board.resets.length === 4, 30_000);
    expect(messageOn(board)).toBe(NOT_LOADED);
    return board;
  }

  test.each([
    ["a trap", FirstByte.Trap, "software"],
    ["a hang", FirstByte.Hang, "watchdog"],
  ])("by %s is kept, and the game runs without it", (_, firstByte, cause) => {
    const savePages = pagesWith(beginningWith(firstByte));
    const board = atOffer(savePages);
    expectPlaysWithoutSave(board, savePages);
    expect(resetCausesOf(board)).toEqual(["power", cause, cause, cause]);
  });

  test("is gone for good after the held button", () => {
    const board = atOffer(pagesWith(beginningWith(FirstByte.Trap)));
    tap(board, Input.Button1, 5000);
    booted(board, 4000).run(100);
    board.powerCycle();
    expect(blockIn(booted(board))).toEqual(BLANK);
  });
});

describe("crashes that are not the save's doing", () => {
  const savePages = savePagesWith(numberedBlock(1));

  function crash(board, times) {
    for (let i = 0; i < times; i++) {
      tap(board, Press.StoreOutOfBounds);
      booted(board, 12_000);
    }
    return board;
  }

  test("never cost it, however many they are and whatever is played after them", () => {
    const board = crash(booted(probeBoard({ savePages })), 7);
    board.run(10_200);
    expectPlaysWithoutSave(board, savePages);
    board.powerCycle();
    expect(blockIn(booted(board))).toEqual(numberedBlock(1));
  });

  test("do not count as in a row across ten seconds of play", () => {
    const board = crash(booted(probeBoard({ savePages })), 2);
    board.run(10_100);
    expect(blockIn(crash(board, 1))).toEqual(numberedBlock(1));
  });

  test("are forgotten when a probe restarts the chip with a mended image", () => {
    const board = crash(booted(probeBoard({ savePages })), 3);
    expect(blockIn(board)).toEqual(BLANK);
    board.chip.reset("software");
    expect(blockIn(booted(board))).toEqual(numberedBlock(1));
  });

  test("leave a cart that has no save free to store one", () => {
    const board = crash(booted(probeBoard()), 3);
    save(board, numberedBlock(2));
    expect(newestBlock(board.savePages)).toEqual(numberedBlock(2));
  });
});

test("an edit of Tetris that traps on a button, pressed seven times, costs no record", async () => {
  const mine = join(folder, "mine");
  cpSync(TETRIS_SOURCE, mine, { recursive: true });
  const source = readFileSync(join(mine, "index.ts"), "utf8");
  const trap = `if (inputs & ${Input.Button7}) unreachable();`;
  write("mine/index.ts", source.replace(/export function step\(.*\{/, `$& ${trap}`));
  const cart = loadCart();
  cart.start(null);
  cart.exports.setRecord(Mode.Classic, 0, 4200);
  const savePages = pagesWith(cart.save(BlockKind.Stored));
  const image = (await prepareCart(mine)).imageFor(DEFAULT_BOARD);
  const board = booted(boardWithImage(image, { savePages }));
  for (let traps = 0; traps < 7; traps++) {
    tap(board, Input.Button7);
    booted(board, 12_000);
    // A pause asks for a save.
    tap(board, Input.Button4);
    board.run(150);
  }
  expect(board.resets).toHaveLength(8);
  cart.start(newestBlock(board.savePages));
  expect(cart.exports.recordOf(Mode.Classic, 0)).toBe(4200);
});

describe("a third cart with 328 bytes", () => {
  const cart = { ...PROBE_CART, id: 3 };
  const saves = [1, 2].map((id) => ({ cart: id, block: numberedBlock(id) }));

  test("is told the remedy at power-up, and evicts nothing", () => {
    const savePages = savePagesOf(...saves);
    const board = probeBoard({ cart, savePages });
    expect(messageOn(board)).toBe(NO_ROOM);
    expectPlaysWithoutSave(board, savePages);
  });

  test("has room beside the pages that either release left", () => {
    for (const format of [1, 2]) {
      const file = new URL(`../fixtures/save-pages-format-${format}.bin`, import.meta.url);
      const savePages = readFileSync(file);
      const board = booted(probeBoard({ cart, savePages }));
      [1, 2, 3, 4].forEach((number) => save(board, numberedBlock(number)));
      expect(board.flashErases).toBeGreaterThan(1);
      expect(newestBlock(board.savePages)).toEqual(newestBlock(savePages));
      expect(newestBlock(board.savePages, 3)).toEqual(numberedBlock(4));
    }
  });
});
