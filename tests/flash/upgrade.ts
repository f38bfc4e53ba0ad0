// A controller that runs an older image with a game saved on it, and what must hold afterwards.
import { expect } from "vitest";
import { Input } from "../../assembly/contract.ts";
import { withCures } from "../../boards/cures.ts";
import { DEFAULT_BOARD } from "../../boards/index.ts";
import { resultOf } from "../../sim/tetris/result.ts";
import { booted, cartOn, resetCausesOf, tap } from "../firmware/support.ts";
import { currentImage, Rig, SAVE_PAGES } from "./rig.ts";

function olderImage() {
  const { bin, symbols } = currentImage();
  return { bin: withCures(bin, DEFAULT_BOARD, { slowSpi: true }), symbols };
}

export class Upgrade extends Rig {
  constructor(options = {}) {
    super(olderImage(), { savePages: SAVE_PAGES, ...options });
    const { board } = this;
    booted(board).run(100);
    // It resumes, moves and pauses, so that the newest save is its own.
    for (const button of [Input.Button4, Input.Button6, Input.Button4]) tap(board, button, 60);
    board.run(200);
    this.savePages = board.savePages.slice();
    this.game = resultOf(cartOn(board));
    expect(this.game).toMatchObject({ state: "paused", score: 72 });
    expect(SAVE_PAGES.equals(this.savePages)).toBe(false);
    board.expectImage(currentImage(this.description));
  }

  expectDone(bin = currentImage(this.description).bin) {
    const { board, game } = this;
    expect(this.violations).toEqual([]);
    expect(this.holds(bin), "the chip holds firmware.bin").toBe(true);
    expect(board.savePages).toEqual(this.savePages);
    booted(board).run(100);
    const { mode, state, score, lines, active, next, board: well } = game;
    expect(resultOf(cartOn(board))).toMatchObject({
      mode,
      state,
      score,
      lines,
      active,
      next,
      board: well,
    });
    expect(resetCausesOf(board)).not.toContain("watchdog");
  }
}
