// What the firmware spends on single events, and on starting.
import { Input } from "../sim/tetris/contract.ts";
import type { Board } from "../boards/board.ts";
import { newestBlock } from "../sim/board/journal.ts";
import { builtImage } from "../sim/board/play.ts";
import { VirtualBoard } from "../sim/board/virtual-board.ts";
import { fourRows, MARATHON, type Pace } from "./latency/moments.ts";
import { bootWith, fullSavePages, playTo, pressing } from "./rig.ts";

const IDLE_STEPS = 500;
const TAP_MS = 20;
const GIVE_UP_MS = 1000;
/** Longer than any redraw, and shorter than the wait for the next thing to draw. */
const REDRAW_MS = 120;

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

/** From the step that removes the rows, which flash for so long first, to the last pixel. */
export function fourRowRedraw(board: Board, pace: Pace, flashMs: number): number {
  const { setUp, presses } = fourRows(pace);
  const [[, dropsAt]] = presses;
  const game = bootWith(board, setUp);
  const removedAt = dropsAt + flashMs;
  playTo(game, removedAt - 1, presses);
  // Steps go on meanwhile, and take their share of the time.
  const { board: hardware } = game;
  let sampledAt: number | undefined;
  hardware.beforeTick = () => {
    sampledAt ??= hardware.now;
    return true;
  };
  hardware.buttons = pressing(presses)(removedAt);
  hardware.run(REDRAW_MS);
  return hardware.lastPixelAt - sampledAt!;
}

/** From the release that pauses a game with a full board until its save can be read back. */
export function pauseToFlashMs(board: Board): number {
  const { board: hardware } = bootWith(board, fourRows(MARATHON).setUp);
  hardware.savePages.set(fullSavePages());
  const newest = (): string => String(newestBlock(hardware.savePages));
  const before = newest();
  hardware.buttons = Input.Button4;
  hardware.run(TAP_MS);
  hardware.buttons = 0;
  const releasedAt = hardware.now;
  hardware.runUntil(() => hardware.flashErases > 0);
  while (newest() === before && hardware.now < releasedAt + GIVE_UP_MS) hardware.run(1);
  return hardware.now - releasedAt;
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
