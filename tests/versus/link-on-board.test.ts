// Two virtual boards with their UARTs crossed, running the images that users get.
import { expect, it } from "vitest";
import { BlockKind, Notice, Side } from "../../sim/tetris/contract.ts";
import { CONTROLLERS } from "../../boards/index.ts";
import { BoardGame } from "../../sim/board/play.ts";
import { type LinkOptions, SerialLink } from "../../sim/board/serial-link.ts";
import type { VirtualBoard } from "../../sim/board/virtual-board.ts";
import { Playback } from "../../sim/console/playback.ts";
import { Random } from "../../sim/console/random.ts";
import { readScript } from "../../sim/console/script/read.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import { loadCart, loadDialect } from "../../cli/load-tetris.ts";
import { cartOn, noticesOf } from "../firmware/support.ts";
import { blockOf, Button4, Button8 } from "../support/game.ts";
import { differenceOnPanel } from "../support/hosts.ts";
import { otherBoard, silhouette } from "./boards.ts";
import { COUNTDOWN_MS, FOUR_ROWS } from "./pair.ts";
import { sampleOf } from "../support/sweep.ts";

/** One board of each panel. The first can send four rows with its first drop. */
function wired(options?: LinkOptions) {
  const [a, b] = [`seed 1; ${FOUR_ROWS}`, "seed 2"].map((setUp, side) => {
    const block = blockOf("mode link; setting extra-buttons on; setting log on", setUp);
    return new BoardGame(CONTROLLERS[side], { block }).board;
  });
  const link = new SerialLink(a, b, options);
  const notices = () => [a, b].map((board) => Notice[cartOn(board).exports.notice()]);
  const tap = (board: VirtualBoard, button: number) => {
    board.buttons = button;
    link.run(20);
    board.buttons = 0;
    link.run(40);
  };
  const until = (...wanted: string[]) => {
    for (let waits = 0; waits < 50 && String(notices()) !== String(wanted); waits++) link.run(100);
    expect(notices()).toEqual(wanted);
  };
  return { a, b, link, tap, until };
}

function replayOf(board: VirtualBoard, game: number) {
  const dialect = loadDialect();
  // The log never rests in Link, so a line may be on its way.
  const capture = board.uart.slice(0, board.uart.lastIndexOf("\n") + 1);
  const script = readScript(Buffer.from(capture, "latin1"), dialect, game);
  const cart = loadCart();
  const playback = new Playback(cart, script);
  playback.runTo(script.end);
  return { cart, notes: script.notes, mismatch: playback.scores.mismatch };
}

const random = new Random(1);
const spoil = (byte: number) =>
  random.below(20) ? byte : random.pick([undefined, random.below(256)]);

it.each(
  sampleOf([
    ["a slow and noisy radio", { delayMs: 200, carry: spoil }],
    ["three wires", {}],
  ]),
)("a match over %s, which either side's capture replays", (_, options) => {
  const { a, b, link, tap, until } = wired(options);
  until("None", "None");
  link.run(COUNTDOWN_MS);
  tap(a, Button8);
  link.run(1500);
  expect(cartOn(b).exports.waitingFor(Side.Player)).toBe(4);

  tap(a, Button4);
  until("None", "TheyPaused");
  tap(a, Button4);
  until("None", "None");
  link.isCut = true;
  until("Silence", "Silence");
  link.isCut = false;
  until("None", "None");

  for (let drops = 0; drops < 15; drops++) tap(b, Button8);
  until("Won", "Lost");
  link.run(500);
  expect(otherBoard(cartOn(b))).toEqual(silhouette(cartOn(a)));
  [a, b].forEach((board) => {
    const played = cartOn(board);
    const { cart, notes, mismatch } = replayOf(board, 1);
    expect({ notes, mismatch }).toEqual({ notes: [], mismatch: undefined });
    expect(resultOf(cart)).toEqual(resultOf(played));
    expect(cart.save(BlockKind.Snapshot)).toEqual(played.save(BlockKind.Snapshot));
    expect(cart.exports.notice()).toBe(played.exports.notice());
    expect([board.overruns, board.missedTicks, noticesOf(board)]).toEqual([0, 0, []]);
  });

  link.isCut = true;
  link.run(500);
  [a, b].forEach((board, side) => {
    const shown = cartOn(board);
    shown.exports.draw();
    expect(
      differenceOnPanel(CONTROLLERS[side], board.picture(), shown.screen.picture),
    ).toBeUndefined();
  });
  link.isCut = false;
  for (const board of [a, b]) tap(board, Button4);
  until("None", "None");
});

it("after a power cut there is no result, and one press begins another match", () => {
  const { a, b, link, tap, until } = wired();
  until("None", "None");
  tap(a, Button4);
  link.run(300);
  a.powerCycle();
  link.run(1000);
  until("Seeking", "TheyLeft");
  tap(b, Button4);
  until("None", "None");
});
