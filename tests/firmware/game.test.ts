// The firmware with the real cart.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { PALETTE_RGB } from "../../assembly/console/art/palette.ts";
import { BlockKind, Colour, Input, Setting, State } from "../../sim/tetris/contract.ts";
import { CONTROLLERS, DEFAULT_BOARD } from "../../boards/index.ts";
import { BoardGame } from "../../sim/board/play.ts";
import { recordBotGame } from "../../sim/tetris/bot/record.ts";
import { pixelAt } from "../../sim/console/picture.ts";
import { Playback } from "../../sim/console/playback.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import { readScript } from "../../sim/console/script/read.ts";
import { TetrisDialect } from "../../sim/tetris/dialect.ts";
import { savePagesWith } from "../../sim/board/journal.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { blockOf, booted, cartOn, gameBoard, noticesOf, pixelsOf, tap } from "./support.ts";

const { Button1, Button2, Button3, Button4, Button5, Button6, Button7, Button8 } = Input;
const LONG_MS = 520;

const startingFrom = (block) => booted(gameBoard({ savePages: savePagesWith(block) }));

function countOf(colour, picture) {
  let count = 0;
  for (let y = 0; y < picture.height; y++) {
    for (let x = 0; x < picture.width; x++) count += pixelAt(picture, x, y) === PALETTE_RGB[colour];
  }
  return count / (picture.height / 160) ** 2;
}

test.each(CONTROLLERS)(
  "Button1 and Button8 at power-up open the self-test on $name",
  (description) => {
    const board = booted(gameBoard({ buttons: Button1 | Button8 }, description));
    tap(board, 0, 200);
    const picture = board.picture();
    const [right, bottom] = [picture.width - 1, picture.height - 1];
    const edge = [
      ...Array.from({ length: picture.width }, (_, x) => [
        pixelAt(picture, x, 0),
        pixelAt(picture, x, bottom),
      ]),
      ...Array.from({ length: picture.height }, (_, y) => [
        pixelAt(picture, 0, y),
        pixelAt(picture, right, y),
      ]),
    ];
    expect(new Set(edge.flat())).toEqual(new Set([PALETTE_RGB[Colour.White]]));
    for (const bar of [Colour.PureRed, Colour.PureGreen, Colour.PureBlue]) {
      expect(countOf(bar, picture)).toBeGreaterThan(1000);
    }

    const pictures = new Set([pixelsOf(picture)]);
    description.buttons.forEach((_, bit) => {
      board.buttons = 1 << bit;
      board.run(80);
      // A box of 14 by 16, less its digit.
      const least = 0.75 * 14 * 16;
      expect(countOf(Colour.Yellow, board.picture())).toBeGreaterThan(least);
      pictures.add(pixelsOf(board.picture()));
    });
    expect(pictures.size, "each button lights its own box").toBe(9);
  },
);

test("two power-ups deal different games", () => {
  const board = booted(gameBoard());
  const first = cartOn(board).save(BlockKind.Snapshot);
  board.powerCycle();
  expect(cartOn(board).save(BlockKind.Snapshot)).not.toEqual(first);
});

test("a paused game comes back after a power cut, and after reflashing for the other panel", () => {
  const board = startingFrom(blockOf("mode marathon\nseed 3"));
  tap(board, Button5, LONG_MS);
  tap(board, Button4);
  board.run(200);
  const paused = resultOf(cartOn(board));
  expect(paused).toMatchObject({ state: "paused", mode: "marathon" });
  expect(paused.score).toBeGreaterThan(0);
  board.powerCycle();
  expect(resultOf(cartOn(board))).toEqual(paused);
  expect(resultOf(cartOn(gameBoard({ savePages: board.savePages }, CONTROLLERS[1])))).toEqual(
    paused,
  );
});

test("the pause screen is drawn before the save begins", () => {
  const board = booted(gameBoard());
  tap(board, 0);
  const playing = pixelsOf(board.picture());
  board.buttons = Button4;
  board.run(20);
  board.buttons = 0;
  board.runUntil(() => board.flashOperations > 0, 200);
  board.run(1);
  const whileSaving = pixelsOf(board.picture());
  board.run(200);
  expect(whileSaving).not.toBe(playing);
  expect(whileSaving).toBe(pixelsOf(board.picture()));
});

test("a whole game on a new board, and the power-up after it, leave TX idle", () => {
  const board = booted(gameBoard());
  [Button4, Button4].forEach((button) => tap(board, button));
  for (let drops = 0; drops < 30 && cartOn(board).exports.state() !== State.GameOver; drops++)
    tap(board, Button5, LONG_MS);
  expect(cartOn(board).exports.state()).toBe(State.GameOver);
  board.run(200);
  board.powerCycle();
  tap(booted(board), Button5, 200);
  expect(board.flashOperations).toBeGreaterThan(0);
  expect(board.uart).toBe("");
});

test("a board that was saved while the log was on by default is silent", () => {
  const savePages = readFileSync(new URL("../fixtures/save-pages-format-2.bin", import.meta.url));
  const board = booted(gameBoard({ savePages }));
  tap(board, Button4, 200);
  expect([noticesOf(board), board.uart]).toEqual([[], ""]);
});

describe("a capture of the UART", () => {
  const loggingBlockOf = (setUp) => blockOf(`${setUp}\nsetting log on`);

  function replayed(board, game = undefined) {
    const cart = loadCart();
    const script = readScript(Buffer.from(board.uart), new TetrisDialect(cart), game);
    const playback = new Playback(cart, script);
    playback.runTo(script.end);
    expect(script.scores.at(-1)).toMatchObject({ at: script.end, score: cart.exports.score() });
    expect(playback.scores.mismatch).toBeUndefined();
    return cart;
  }

  function afterPlaying(block, changes, end) {
    const game = new BoardGame(DEFAULT_BOARD, { block });
    game.play(changes, end);
    game.hold(0, 200);
    return game.board;
  }

  function pause(board) {
    tap(board, Button4);
    board.run(300);
    return resultOf(cartOn(board));
  }

  /** A drop whose press and release both chatter. */
  function bouncyDrop(board) {
    for (const [settled, other, ms] of [
      [Button5, 0, LONG_MS],
      [0, Button5, 30],
    ]) {
      for (let edge = 0; edge < 8; edge++) {
        board.buttons = edge % 2 ? other : settled;
        board.run(1);
      }
      board.buttons = settled;
      board.run(ms);
    }
  }

  test("replays the bot's game to the same score and board", () => {
    const block = loggingBlockOf("mode marathon\nseed 5");
    const { changes, end } = recordBotGame(loadCart(), block, { maxSteps: 6000 });
    const board = afterPlaying(block, changes, end);
    const onBoard = pause(board);
    expect(onBoard.lines).toBeGreaterThan(0);
    expect(resultOf(replayed(board))).toEqual(onBoard);
  });

  test("replays bouncing contacts, a setting changed in the game, and the game's resumption", () => {
    const board = startingFrom(loggingBlockOf("mode marathon\nseed 2"));
    bouncyDrop(board);
    pause(board);
    tap(board, Button3, LONG_MS);
    const toExtraButtons = [
      ...Array(4).fill(Button3),
      Button5,
      ...Array(Setting.ExtraButtons).fill(Button3),
    ];
    [...toExtraButtons, Button5, Button4, Button4, Button4].forEach((button) =>
      tap(board, button, 50),
    );
    // With the setting on, Button8 drops.
    [Button6, Button8].forEach((button) => tap(board, button));
    const beforeCut = pause(board);
    expect(beforeCut.board.join("").replaceAll(".", "")).toHaveLength(8);

    board.powerCycle();
    booted(board);
    [Button4, Button2, Button7, Button8].forEach((button) => tap(board, button, 50));
    const afterCut = pause(board);
    expect(afterCut.score).toBeGreaterThan(beforeCut.score);

    expect(resultOf(replayed(board, 1))).toEqual(beforeCut);
    expect(resultOf(replayed(board, 2))).toEqual(afterCut);
  });

  test("ends a game that was left through the menu on its own result", () => {
    const board = startingFrom(loggingBlockOf("mode marathon"));
    tap(board, Button5, LONG_MS);
    const left = pause(board);
    tap(board, Button3, LONG_MS);
    [Button7, Button3, Button3, Button5].forEach((button) => tap(board, button, 200));
    const next = pause(board);

    const cart = loadCart();
    const script = readScript(Buffer.from(board.uart), new TetrisDialect(cart), 1);
    new Playback(cart, script).runTo(script.end);
    expect(resultOf(cart)).toEqual(left);
    expect(next.mode).toBe("sprint");
    expect(resultOf(replayed(board, 2))).toEqual(next);
  });

  test("says when lines were dropped, and the next game is whole again", () => {
    // All eight buttons, changing in turn as fast as debouncing allows, outrun the wire.
    let inputs = 0;
    const changes = Array.from({ length: 1500 }, (_, index) => {
      inputs ^= (1 << (index % 10)) & 0xff;
      return { at: index + 2, inputs };
    });
    const board = afterPlaying(loggingBlockOf("mode marathon"), changes, changes.length);
    board.powerCycle();
    tap(booted(board), Button4);
    tap(board, Button5, LONG_MS);
    const afterCut = pause(board);
    expect(() => replayed(board, 1)).toThrow(/the board dropped \d+ lines/);
    expect(resultOf(replayed(board))).toEqual(afterCut);
  });
});
