// What the firmware spends on single events, and on starting.
import { Input } from "../../assembly/contract.ts";
import type { Board } from "../../boards/board.ts";
import { builtImage } from "../../sim/board/play.ts";
import { VirtualBoard } from "../../sim/board/virtual-board.ts";
import { bootWith, playTo } from "./rig.ts";

const IDLE_STEPS = 500;

export function spiBytesToMoveT(board: Board): number {
  const game = bootWith(board, ["pieces T"]);
  const before = game.board.spiBytes;
  playTo(game, 100, [[Input.Button6, 50]]);
  return game.board.spiBytes - before;
}

/** The mean over steps between two rows of gravity, with the tick's handler and the main loop. */
export function idleStep(board: Board, mode: string): { instructions: number; spiBytes: number } {
  const game = bootWith(board, [`mode ${mode}`]);
  playTo(game, 100, []);
  const { cpu } = game.board.chip;
  const { flashStart, flashBytes } = board.memory;
  const profile = cpu.profile(flashStart, flashBytes);
  const waitLoop = (cpu.block - flashStart) / 2;
  const worked = (): number => cpu.instructions - cpu.skipped - profile[waitLoop];

  const before = { worked: worked(), spiBytes: game.board.spiBytes };
  playTo(game, 100 + IDLE_STEPS, []);
  return {
    instructions: (worked() - before.worked) / IDLE_STEPS,
    spiBytes: game.board.spiBytes - before.spiBytes,
  };
}

/** Until the backlight comes on over the finished first picture. */
export function powerUpMs(board: Board): number {
  const hardware = new VirtualBoard(board, builtImage(board));
  hardware.runUntil(() => hardware.wiring.level(board.tft.backlight) === "high");
  const litAt = hardware.now;
  hardware.run(100);
  if (hardware.hasShownNoise) throw new Error(`${board.name} showed noise at power-up.`);
  return Math.max(litAt, hardware.lastPixelAt);
}
