import { describe, expect, test } from "vitest";
import { BlockKind, Input } from "../../sim/tetris/contract.ts";
import { BOARDS, CONTROLLERS, DEFAULT_BOARD } from "../../boards/index.ts";
import { SCB } from "../../sim/board/chip/registers.ts";
import { BoardGame, builtImage, playOnBoard } from "../../sim/board/play.ts";
import { VirtualBoard } from "../../sim/board/virtual-board.ts";
import { Playback } from "../../sim/console/playback.ts";
import { Random } from "../../sim/console/random.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import type { Replay } from "../../sim/console/script/replay.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { sampleOf } from "../support/sweep.ts";

const cart = loadCart();
cart.start(null, 7);
const block = cart.save(BlockKind.Snapshot);

/** Levels that last a step or two, so that a sample taken one step late gives another game. */
function jittery(end: number): Replay {
  const random = new Random(3);
  const buttons = Input.Button2 | Input.Button3 | Input.Button5 | Input.Button6 | Input.Button7;
  const changes = [];
  for (let at = 1; at <= end; at += 1 + random.below(2)) {
    changes.push({ at, inputs: random.next() & random.next() & buttons });
  }
  return { block, changes, end };
}

function resultIn(memory: Uint8Array) {
  cart.restore(memory);
  return resultOf(cart);
}

function simulated(replay: Replay, step = replay.end) {
  new Playback(cart, replay).runTo(step);
  return resultOf(cart);
}

function everything(board: VirtualBoard) {
  const { now, instructions, uart, spiBytes, lastPixelAt, peakStackBytes } = board;
  const bytes = [board.chip.memory.ram, board.savePages, board.picture().rgba];
  const contents = bytes.map((array) => Buffer.from(array).toString("base64"));
  return { now, instructions, uart, spiBytes, lastPixelAt, peakStackBytes, contents };
}

describe.each(sampleOf(CONTROLLERS))("$name", (board) => {
  test.each([0, 1, 1500])("plays exactly %i steps of a replay", (end) => {
    const replay = jittery(end);
    const result = resultIn(playOnBoard(board, replay).memory);
    expect(result).toEqual(simulated(replay));
    expect(result.playedMs).toBe(end);
  });
});

test("a game can stop at any step and go on", () => {
  const replay = jittery(600);
  const game = new BoardGame(DEFAULT_BOARD, { block });
  for (const step of [1, 2, 13, 13, 350, 600]) {
    game.play(replay.changes, step);
    expect(game.step).toBe(step);
    expect(resultIn(game.memory)).toEqual(simulated(replay, step));
  }
});

test.each(["cart_step", "spi_send"])("a hang in %s is not taken for rest", (name) => {
  const game = new BoardGame(DEFAULT_BOARD, { block });
  game.board.write(name, [0xfe, 0xe7]); // b .
  expect(() => game.hold(Input.Button6, 10)).toThrow("The board restarted");
});

test("skipping idle loops changes nothing, through boot, play and a save", () => {
  const [fast, slow] = [true, false].map((skipIdleLoops) => {
    const board = new VirtualBoard(DEFAULT_BOARD, builtImage(DEFAULT_BOARD), { skipIdleLoops });
    for (const [buttons, ms] of [
      [0, 350],
      [Input.Button6, 20],
      [Input.Button4, 20],
      [0, 100],
    ]) {
      board.buttons = buttons;
      board.run(ms);
    }
    return board;
  });
  expect(fast.flashOperations).toBeGreaterThan(0);
  expect(fast.chip.cpu.skipped).toBeGreaterThan(fast.instructions / 2);
  expect(slow.chip.cpu.skipped).toBe(0);
  expect(everything(fast)).toEqual(everything(slow));
});

test("a snapshot taken in the middle of a save goes on the same on another board", () => {
  const [first, second] = [1, 2].map(() => new BoardGame(DEFAULT_BOARD, { block }).board);
  first.buttons = Input.Button4;
  first.run(20);
  first.buttons = 0;
  first.runUntil(() => first.flashOperations > 10);
  const snapshot = first.snapshot();
  first.run(100);
  second.restore(snapshot);
  second.run(100);
  expect(everything(second)).toEqual(everything(first));
});

test.each(BOARDS)("$name's firmware reads its clocks back, and sets STKALIGN", (board) => {
  const game = new BoardGame(board, { block, checkClockReadBack: true });
  game.hold(Input.Button4, 20);
  game.hold(0, 200);
  expect(game.board.flashOperations).toBeGreaterThan(0);
  expect(game.board.chip.exceptions.state.ccr).toBe(SCB.CCR_STKALIGN);
});
