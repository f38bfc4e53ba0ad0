import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Board } from "../../boards/board.ts";
import type { Picture } from "../console/picture.ts";
import type { InputChange, Replay } from "../console/script/replay.ts";
import { UserError } from "../console/user-error.ts";
import { savePagesWith } from "./journal.ts";
import { BUILD } from "./paths.ts";
import { Violation } from "./violation.ts";
import {
  type BoardOptions,
  type Image,
  readImage,
  type Snapshot,
  VirtualBoard,
} from "./virtual-board.ts";

const STEPS_BETWEEN_REPORTS = 500;

/** The firmware that `npm run firmware` built for a board. */
export function builtImage(board: Board): Image {
  const stem = join(BUILD, board.name, "firmware");
  const files = { bin: `${stem}.bin`, elf: `${stem}.elf` };
  if (existsSync(files.bin) && existsSync(files.elf)) return readImage(files);
  throw new UserError(
    `There is no firmware for ${board.name}. In a checkout, run: npm run firmware`,
  );
}

export interface GameOptions extends Omit<BoardOptions, "skipIdleLoops"> {
  /** The cart's block, to be found in the save pages at power-up. */
  block?: Uint8Array;
  /** The built firmware by default. */
  image?: Image;
}

export interface GameSnapshot {
  board: Snapshot;
  firstSample: number;
}

/**
 * The game on a virtual board, in steps. The firmware's n-th sample of the pins is the cart's step
 * n, so the pins are set just before each sample. Between calls the millisecond interrupt is held
 * back, which lets the firmware finish its work on exactly the last step asked for.
 */
export class BoardGame {
  readonly board: VirtualBoard;
  private readonly samplesTaken: number;
  private firstSample = 0;
  private waitingFunction?: string;

  /** Boots as far as the first picture, before step 1. */
  constructor(board: Board, options: GameOptions = {}) {
    const { block, image = builtImage(board) } = options;
    const savePages = block ? savePagesWith(block) : options.savePages;
    this.board = new VirtualBoard(board, image, { ...options, savePages });
    this.samplesTaken = image.symbols.address("samples_taken");
    this.boot();
  }

  /** The last step that has been sampled. */
  get step(): number {
    return (this.board.readWord(this.samplesTaken) - this.firstSample) >>> 0;
  }

  /** The cart's linear memory, for `Cart.restore`. */
  get memory(): Uint8Array {
    return this.board.read("cart_memory");
  }

  picture(): Picture {
    return this.board.picture();
  }

  /** Runs some steps with these buttons down. */
  hold(buttons: number, steps: number): void {
    this.runTo(this.step + steps, () => buttons);
  }

  /** Runs up to and including `lastStep`; the changes count from step 1. */
  play(changes: readonly InputChange[], lastStep: number, onStep?: (step: number) => void): void {
    let next = 0;
    this.runTo(lastStep, (step) => {
      onStep?.(step);
      while (next < changes.length && changes[next].at <= step) next++;
      return next === 0 ? 0 : changes[next - 1].inputs;
    });
  }

  /** Runs up to and including `lastStep`, or until the power fails. A restart is a failure. */
  runTo(lastStep: number, buttonsIn: (step: number) => number): void {
    const { board } = this;
    const resets = board.resets.length;
    let { step } = this;
    board.beforeTick = () => {
      step = this.step;
      if (step >= lastStep) return false;
      board.buttons = buttonsIn(step + 1);
      return true;
    };
    const hasRestarted = (): boolean => board.resets.length > resets;
    board.runUntil(
      () => hasRestarted() || !board.isPowered || (this.awaitsSample && this.step >= lastStep),
      2 * Math.max(0, lastStep - step) + 10_000,
    );
    board.beforeTick = () => true;
    if (!hasRestarted()) return;
    const lastWords = board.uart.trimEnd().split("\n").at(-1);
    throw new Violation(`The board restarted near step ${step}. Its last line was: ${lastWords}`);
  }

  /** Switches off and on, and boots again from what is in flash. Steps count from 1 again. */
  powerCycle(buttons = 0): void {
    this.board.buttons = buttons;
    this.board.powerCycle();
    this.boot();
  }

  snapshot(): GameSnapshot {
    return { board: this.board.snapshot(), firstSample: this.firstSample };
  }

  restore(snapshot: GameSnapshot): void {
    this.board.restore(snapshot.board);
    this.firstSample = snapshot.firstSample;
  }

  // A hang is at rest too, but somewhere else; the watchdog is left to end it.
  private get awaitsSample(): boolean {
    return this.board.isAtRest && this.board.runningFunction === this.waitingFunction;
  }

  private boot(): void {
    const { board } = this;
    board.beforeTick = () => false;
    board.run(1);
    board.runUntil(() => board.isAtRest && board.chip.sysTick.due < Infinity);
    board.beforeTick = () => true;
    this.firstSample = board.readWord(this.samplesTaken);
    this.waitingFunction = board.runningFunction;
  }
}

/** Plays a replay through the pins of the unmodified firmware. */
export function playOnBoard(
  board: Board,
  { block, changes, end }: Replay,
  { onProgress }: { onProgress?: (step: number) => void } = {},
): { memory: Uint8Array; picture: Picture; uart: string } {
  const game = new BoardGame(board, { block });
  game.play(changes, end, (step) => {
    if (step % STEPS_BETWEEN_REPORTS === 0) onProgress?.(step);
  });
  return { memory: game.memory, picture: game.picture(), uart: game.board.uart };
}
