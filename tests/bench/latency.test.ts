// The sweep finds the piece's pixels by looking at the panel. These check it by other means.
import { describe, expect, test } from "vitest";
import { Input } from "../../sim/tetris/contract.ts";
import { CONTROLLERS } from "../../boards/index.ts";
import { MARATHON } from "../../bench/latency/moments.ts";
import { SAMPLE_MS, Sweeper } from "../../bench/latency/sweep.ts";
import { bootWith, pressing } from "../../bench/rig.ts";
import { sampleOf } from "../support/sweep.ts";

const setUp = [...MARATHON.setUp, "active I 1 3 0"];

describe.each(sampleOf(CONTROLLERS))("$name", (board) => {
  function swept(presses, from: number, hasFullPages = false) {
    const sweeps = [{ name: "", inputs: pressing(presses), from, to: from + 1 }];
    return new Sweeper(board).slowest(MARATHON, [{ setUp, start: 40, hasFullPages, sweeps }]).ms;
  }

  test("with nothing else to draw, a move ends at the last pixel on the wire", () => {
    const game = bootWith(board, setUp);
    let sampledAt = 0;
    game.runTo(50, (step) => {
      sampledAt = game.board.now;
      return step === 50 ? Input.Button6 : 0;
    });
    expect(swept([], 50)).toBeCloseTo(SAMPLE_MS + game.board.lastPixelAt - sampledAt, 1);
  });

  test("a resume quicker than any hand's runs into the erase, and the sweep shows it", () => {
    const taps = [50, 80].map((at) => [Input.Button4, at, 15]);
    expect(swept(taps, 110, true)).toBeGreaterThan(swept(taps, 110) + 5);
  });
});
