// A controller that runs an older image with a game saved on it, and what must hold afterwards.
import { expect } from "vitest";
import { Input } from "../../sim/tetris/contract.ts";
import { DEFAULT_BOARD } from "../../boards/index.ts";
import { Symbols } from "../../compiler/link/symbols.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import { releasedImage } from "../../cli/run/released-image.ts";
import { booted, cartOn, resetCausesOf, tap } from "../firmware/support.ts";
import { currentImage, Rig, SAVE_PAGES } from "./rig.ts";

/** The fixture's game. */
const GAME = {
  mode: "marathon",
  state: "paused",
  score: 72,
  hold: "Z",
  next: ["S", "T"],
  board: [...Array(18).fill(".........."), "........L.", "IIII..LLL."],
};
const PLAYED_MS = 3769;

/** Version 1.0.0's game, on a console. */
function olderImage() {
  const { bin, elf } = releasedImage(DEFAULT_BOARD);
  return { bin, symbols: new Symbols(Buffer.from(elf)) };
}

export class Upgrade extends Rig {
  constructor(options = {}) {
    super(olderImage(), { savePages: SAVE_PAGES, ...options });
    const { board } = this;
    booted(board).run(100);
    // It plays on for a moment and pauses, so that the newest save is its own.
    for (const button of [Input.Button4, Input.Button6, Input.Button4]) tap(board, button, 60);
    board.run(200);
    expect(board.chip.watchdog.due, "its watchdog is on").toBeLessThan(Infinity);
    this.savePages = board.savePages.slice();
    board.expectImage(currentImage());
  }

  expectDone() {
    const { board } = this;
    expect(this.violations).toEqual([]);
    expect(this.holds(currentImage().bin), "the chip holds firmware.bin").toBe(true);
    expect(board.savePages).toEqual(this.savePages);
    booted(board).run(100);
    const game = resultOf(cartOn(board));
    expect(game).toMatchObject(GAME);
    expect(game.playedMs).toBeGreaterThan(PLAYED_MS);
    expect(resetCausesOf(board)).not.toContain("watchdog");
  }
}
