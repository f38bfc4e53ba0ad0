// Saves of the real carts, on the images that users get.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Input, Mode } from "../../sim/tetris/contract.ts";
import { CONTROLLERS, DEFAULT_BOARD } from "../../boards/index.ts";
import { newestBlock, savePagesOf, savePagesWith } from "../../sim/board/journal.ts";
import { BoardGame } from "../../sim/board/play.ts";
import { recordBotGame } from "../../sim/tetris/bot/record.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import { compileCart } from "../../compiler/index.ts";
import { buildImage } from "../../compiler/link/image.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { ROOT } from "../../compiler/paths.ts";
import { withFields } from "../support/save-block.ts";
import { boardWithImage, numberedBlock } from "./probe.ts";
import { blockOf, booted, cartOn, gameBoard, noticesOf, tap } from "./support.ts";
import { IS_FULL, sampleOf } from "../support/sweep.ts";

const { Button4: PAUSE, Button6: LEFT } = Input;

test.each(sampleOf(CONTROLLERS))(
  "at worst, a pause is in the flash of $name within 150 ms",
  (description) => {
    // The page must be erased, and the largest save of another cart copied.
    const filler = { cart: 7, block: numberedBlock(1, 480) };
    const rows = Array(14).fill("row IOTSZJLIO.").join("\n");
    const game = { cart: 0, block: blockOf(`mode marathon\nsetting stats on\n${rows}`) };
    const earlier = { cart: 0, block: numberedBlock(2, 240) };
    const savePages = savePagesOf(filler, filler, filler, earlier, game);
    const board = booted(gameBoard({ savePages }, description));
    board.run(100);
    board.buttons = PAUSE;
    board.run(30);
    board.buttons = 0;
    board.run(150);
    expect(board.flashErases).toBe(1);
    const reloaded = loadCart();
    reloaded.start(newestBlock(board.savePages));
    expect(resultOf(reloaded)).toEqual(resultOf(cartOn(board)));
    expect(resultOf(reloaded).playedMs).toBeGreaterThan(100);
  },
);

test.runIf(IS_FULL)(
  "unbroken Classic, which has no flash to erase in, is still saved over full pages",
  () => {
    const block = blockOf("seed 1");
    const filler = { cart: 0, block: numberedBlock(1, 480) };
    const savePages = savePagesOf(filler, filler, filler, filler);
    const { changes, end } = recordBotGame(loadCart(), block, { maxSteps: 130_000 });
    const game = new BoardGame(DEFAULT_BOARD, { block });
    game.board.savePages.set(savePages);
    game.play(changes, end);
    const reloaded = loadCart();
    reloaded.start(newestBlock(game.board.savePages));
    expect(resultOf(reloaded).playedMs).toBeGreaterThan(120_000);
  },
);

test("after Snake has been flashed and played, each cart still has its own record", async () => {
  const snake = await compileCart(join(ROOT, "examples/snake"));
  const released = readFileSync(join(ROOT, "tests/fixtures/save-pages-format-1.bin"));
  const before = resultOf(cartOn(gameBoard({ savePages: released })));
  const board = boardWithImage(buildImage(snake, DEFAULT_BOARD), { savePages: released });
  booted(board);
  // Both pages are erased only after some fifty records, so a debugger sets them.
  const [{ word }] = snake.variables.all.filter(({ name }) => name === "Saved.best");
  const record = board.symbols.address("cart_globals") + 4 * word!;
  for (let best = 1; board.flashErases < 2; best++) {
    board.writeWord(record, best);
    board.run(5);
  }
  board.run(100);
  const best = board.readWord(record);
  expect(Buffer.from(newestBlock(board.savePages, snake.id)).readUInt32LE(8)).toBe(best);

  const tetris = cartOn(gameBoard({ savePages: board.savePages }));
  expect(resultOf(tetris)).toEqual(before);
  expect(tetris.exports.recordOf(Mode.Marathon, 0)).toBe(226);
  board.powerCycle();
  expect(booted(board).readWord(record)).toBe(best);
});

test("a saved game that is impossible is reported on the UART", () => {
  const block = withFields(blockOf("mode marathon"), { place: 0 });
  const board = booted(gameBoard({ savePages: savePagesWith(block) }));
  board.run(100);
  expect(noticesOf(board)).toEqual(["Saved game impossible: starting a new one"]);
});

test("with the setting `log` off, not a byte leaves the board", () => {
  const board = booted(gameBoard({ savePages: savePagesWith(blockOf("setting log off")) }));
  [LEFT, PAUSE].forEach((button) => tap(board, button, 100));
  board.powerCycle();
  tap(booted(board), PAUSE, 100);
  expect(board.uart).toBe("");
});
