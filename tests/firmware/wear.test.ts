// No cart can wear the flash out.
import { expect, test } from "vitest";
import { ERASE_BURST, ERASE_INTERVAL_MS, Input, Report } from "../../assembly/console/contract.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { newestBlock, savePagesOf } from "../../sim/board/journal.ts";
import { FlashWear } from "../../sim/console/flash-wear.ts";
import { Mode } from "../../sim/tetris/contract.ts";
import { cartWith, cliInProcess, write } from "../carts/support.ts";
import { Address, numberedBlock, Press, probeBoard, save, setWord, writeCart } from "./probe.ts";
import { blockOf, booted, cartOn, gameBoard, tap } from "./support.ts";

/** Two of the probe's saves fill a page, and the first page needs no erase. */
const SAVES_IN_BURST = 2 * (ERASE_BURST + 1);

function saveOften(board, first, count) {
  for (let number = first; number < first + count; number++) save(board, numberedBlock(number));
  return board;
}

test("after a burst there is one erase a minute, which stores the latest state", () => {
  const board = saveOften(booted(probeBoard()), 1, SAVES_IN_BURST + 6);
  expect(board.flashErases).toBe(ERASE_BURST);
  expect(newestBlock(board.savePages)).toEqual(numberedBlock(SAVES_IN_BURST));
  board.run(ERASE_INTERVAL_MS - board.now);
  expect(board.flashErases).toBe(ERASE_BURST);
  board.run(1000);
  expect(newestBlock(board.savePages)).toEqual(numberedBlock(SAVES_IN_BURST + 6));
  expect(saveOften(board, 50, 6).flashErases).toBe(ERASE_BURST + 1);
});

test.each([
  ["a trap", Press.StoreOutOfBounds],
  ["a hang", Press.Hang],
])("the restart after %s brings no new burst, but switching on does", (_, press) => {
  const board = saveOften(booted(probeBoard()), 1, SAVES_IN_BURST - 4);
  tap(board, press);
  expect(saveOften(booted(board, 8000), 50, 10).flashErases).toBe(ERASE_BURST);
  board.powerCycle();
  expect(saveOften(booted(board), 70, 4).flashErases).toBe(ERASE_BURST + 2);
});

test("Tetris, paused 40 times in 20 seconds, has each pause in flash at once", () => {
  const savePages = savePagesOf({ cart: 0, block: blockOf("mode marathon") });
  const board = booted(gameBoard({ savePages }));
  board.run(50);
  for (let pause = 0; pause < 40; pause++) {
    const before = newestBlock(board.savePages);
    tap(board, Input.Button4);
    board.run(150);
    expect(newestBlock(board.savePages), `pause ${pause}`).not.toEqual(before);
    tap(board, Input.Button4);
    board.run(250);
  }
});

test("Tetris stores a record at once, though the burst is used up", () => {
  const tower = Array(14).fill("row ...IOTS...").join("\n");
  const game = { cart: 0, block: blockOf(`mode marathon\n${tower}`) };
  const board = booted(
    gameBoard({ savePages: savePagesOf({ cart: 7, block: numberedBlock(7, 480) }, game) }),
  );
  const press = (button, heldMs = 20) => {
    tap(board, button, heldMs);
    board.run(100);
  };
  board.run(50);
  board.writeWord("owed_ms", ERASE_BURST * ERASE_INTERVAL_MS);
  for (let presses = 0; presses < 6; presses++) press(Input.Button4);
  expect(board.flashErases, "the last pause waits").toBe(0);
  for (let pieces = 0; pieces < 6; pieces++) press(Input.Button5, 300);
  board.run(200);
  expect(board.flashErases).toBe(1);
  const stored = loadCart();
  stored.start(newestBlock(board.savePages));
  const score = cartOn(board).exports.score();
  expect(score).toBeGreaterThan(0);
  expect(stored.exports.recordOf(Mode.Marathon, 0)).toBe(score);
});

test("a cart that ends a game at every save borrows only two erases", () => {
  const board = booted(probeBoard());
  for (let number = 1; number < SAVES_IN_BURST + 12; number++) {
    writeCart(board, Address.Block, numberedBlock(number));
    setWord(board, Address.Report, Report.Save | Report.GameOver);
    board.run(80);
  }
  expect(board.flashErases).toBe(ERASE_BURST + 2);
});

test("the simulator's note comes with the save that a board first puts off, and only once", () => {
  const toldAt = [];
  let number = 0;
  const wear = new FlashWear(() => toldAt.push(number));
  while (++number < 200) wear.addSave(numberedBlock(number), number);
  expect(toldAt).toEqual([SAVES_IN_BURST + 1]);
});

test.each([
  ["a block that stays the same", () => numberedBlock(1), 1],
  ["an erase a minute", (number) => numberedBlock(number), ERASE_INTERVAL_MS / 2],
])("%s gets no note", (_, blockFor, everyMs) => {
  const notes = [];
  const wear = new FlashWear((note) => notes.push(note));
  for (let number = 1; number < 200; number++) wear.addSave(blockFor(number), number * everyMs);
  expect(notes).toEqual([]);
});

const SAVE_EACH_STEP = `import { Report } from "rdc-tetris/console";
const kept = memory.data(4, 4);
let t = 0;
export function block(): usize { return kept; }
export function blockBytes(): i32 { return 4; }
export function save(): void { store<i32>(kept, t); }
export function step(inputs: i32): i32 { t++; return Report.Save; }
export function draw(): void {}
`;

test("`run` gives a cart that saves in each step one note", async () => {
  const cart = cartWith("save-each-step", SAVE_EACH_STEP);
  const { status, stderr } = await cliInProcess(
    "run",
    write("minute.txt", "at 60000 end"),
    "--cart",
    cart,
  );
  expect(stderr.match(/saves too often/g), stderr).toHaveLength(1);
  expect(status).toBe(0);
});
