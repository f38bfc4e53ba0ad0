import { existsSync } from "node:fs";
import type { Board } from "../../boards/board.ts";
import type { Lag } from "../console/meter/lag.ts";
import type { Picture } from "../console/picture.ts";
import type { Arrival, InputChange, Replay } from "../console/script/replay.ts";
import { UserError } from "../../compiler/user-error.ts";
import { Register } from "./cpu/cpu.ts";
import { savePagesOf } from "./journal.ts";
import { BoardLag } from "./lag.ts";
import type { OverheardLog } from "./log-tap.ts";
import { firmwareFiles } from "../../compiler/link/files.ts";
import type { ElfSymbol } from "../../compiler/link/symbols.ts";
import { Violation } from "./violation.ts";
import {
  type BoardOptions,
  type Image,
  readImage,
  type Snapshot,
  VirtualBoard,
} from "./virtual-board.ts";

/** The firmware that `npm run firmware` built for a board. */
export function builtImage(board: Board): Image {
  const files = firmwareFiles(board);
  if (existsSync(files.bin) && existsSync(files.elf)) return readImage(files);
  throw new UserError(
    `There is no firmware for ${board.name}. In a checkout, run: npm run firmware`,
  );
}

export interface GameOptions extends Omit<BoardOptions, "skipIdleLoops"> {
  /** The cart's block, to be found in the save pages at power-up. */
  block?: Uint8Array;
  /** The id of the cart whose block that is; 0 by default. */
  cartId?: number;
  /** What the cart's `start` is given, in place of the noise of RAM at power-up. */
  cartSeed?: number;
  /** The built firmware by default. */
  image?: Image;
}

/** The firmware restarted the board, as it does after a trap, a fault or a hang. */
export class Restart extends Violation {
  constructor(
    readonly step: number,
    /** These are from just before it did. */
    readonly uart: string,
    readonly log: OverheardLog,
    readonly picture: Picture,
  ) {
    super(
      `The board restarted near step ${step}. Its last line was: ${log.text.trimEnd().split("\n").at(-1)}`,
    );
  }
}

/** Gives the inputs of each step, which must be asked for in order. */
function inputsOf(
  changes: readonly InputChange[],
  held: number,
  onStep?: (step: number) => void,
): (step: number) => number {
  let next = 0;
  return (step) => {
    onStep?.(step);
    while (next < changes.length && changes[next].at <= step) next++;
    return next === 0 ? held : changes[next - 1].inputs;
  };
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
  readonly lag: BoardLag;
  private readonly samplesTaken: number;
  private firstSample = 0;
  private waitingFunction?: string;

  /** Boots as far as the first picture, before step 1. */
  constructor(board: Board, options: GameOptions = {}) {
    const { block, cartId: cart = 0, cartSeed, image = builtImage(board) } = options;
    const savePages = block?.length ? savePagesOf({ cart, block }) : options.savePages;
    this.board = new VirtualBoard(board, image, { ...options, savePages });
    this.lag = new BoardLag(this.board);
    this.samplesTaken = image.symbols.address("samples_taken");
    if (cartSeed !== undefined) {
      this.board.runTo("cart_instantiate");
      this.board.writeWord("power_up_seed", cartSeed);
    }
    this.boot();
  }

  /** The last step that has been sampled. */
  get step(): number {
    return (this.board.readWord(this.samplesTaken) - this.firstSample) >>> 0;
  }

  /** The cart's linear memory and then its globals, as `Cart.snapshot` and `restore` have them. */
  get memory(): Uint8Array {
    return new Uint8Array(
      Buffer.concat(this.stateSymbols.map(({ name }) => this.board.read(name))),
    );
  }

  set memory(snapshot: Uint8Array) {
    let at = 0;
    for (const { name, size } of this.stateSymbols)
      this.board.write(name, snapshot.subarray(at, (at += size)));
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
    this.runTo(lastStep, inputsOf(changes, 0, onStep));
  }

  /** Moves the sticks and sends bytes, so that the cart gets both just before its next step. */
  deliver({ sticks, bytes = [] }: Arrival): void {
    if (sticks) this.board.sticks = sticks;
    this.board.receive(bytes);
    this.waitForUart();
  }

  /** Lets the bytes that are on the wire arrive, both ways, without a step. */
  waitForUart(): void {
    const { board } = this;
    this.withTicks(
      () => false,
      () =>
        board.runUntil(
          () => !board.isPowered || (!board.isReceiving && !board.isSending && this.awaitsSample),
        ),
    );
  }

  /** The firmware feeds its UART only in a step, so its own flush is called, as by a debugger. */
  flushUart(): void {
    const { board } = this;
    const { cpu } = board.chip;
    this.waitForUart();
    const { registers } = cpu.save();
    cpu.set(Register.Lr, registers[Register.Pc] | 1);
    cpu.set(Register.Pc, board.symbols.address("log_flush"));
    this.withTicks(
      () => false,
      () => board.runTo(registers[Register.Pc] & ~1),
    );
    registers.forEach((value, register) => cpu.set(register, value));
    this.waitForUart();
  }

  /** Plays a replay's inputs and events, from the next step to its last. */
  replay(
    { changes, events = [], held = 0, end }: Omit<Replay, "block">,
    onStep?: (step: number) => void,
  ): void {
    const inputsIn = inputsOf(changes, held, onStep);
    const first = this.step + 1;
    for (const event of events.filter(({ at }) => at >= first && at <= end)) {
      this.runTo(event.at - 1, inputsIn);
      this.deliver(event);
    }
    this.runTo(end, inputsIn);
  }

  /** Runs up to and including `lastStep`, or until the power fails. A restart is a failure. */
  runTo(lastStep: number, buttonsIn: (step: number) => number): void {
    const { board } = this;
    let { step } = this;
    let restart: Restart | undefined;
    board.beforeReset = () =>
      (restart ??= new Restart(step, board.uart, board.log, board.picture()));
    const sample = (): boolean => {
      step = this.step;
      this.lag.tick(step, (board.readWord("samples_used") - this.firstSample) >>> 0);
      if (step >= lastStep) return false;
      board.buttons = buttonsIn(++step);
      return true;
    };
    const isDone = (): boolean =>
      Boolean(restart) ||
      !board.isPowered ||
      (step >= lastStep && this.awaitsSample && this.step >= lastStep);
    this.withTicks(sample, () => board.runUntil(isDone, 2 * Math.max(0, lastStep - step) + 10_000));
    if (restart) throw restart;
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

  private get stateSymbols(): ElfSymbol[] {
    const { symbols } = this.board;
    const names = ["cart_memory", "cart_globals"];
    return names.map((name) => symbols.get(name)).filter(({ size }) => size > 0);
  }

  private withTicks(beforeTick: () => boolean, run: () => void): void {
    this.board.beforeTick = beforeTick;
    try {
      run();
    } finally {
      this.board.beforeTick = () => true;
      this.board.beforeReset = () => {};
    }
  }

  // A hang is at rest too, but somewhere else; the watchdog is left to end it.
  private get awaitsSample(): boolean {
    return this.board.isAtRest && this.board.runningFunction === this.waitingFunction;
  }

  private boot(): void {
    const { board } = this;
    let restart: Restart | undefined;
    board.beforeReset = () => (restart ??= new Restart(0, board.uart, board.log, board.picture()));
    try {
      this.withTicks(
        () => false,
        () => {
          board.run(1);
          board.runUntil(() => board.isAtRest && board.chip.sysTick.due < Infinity);
        },
      );
    } catch (error) {
      // The firmware may get over a crash at power-up. If it never does, the first one tells why.
      throw restart ?? error;
    }
    this.firstSample = board.readWord(this.samplesTaken);
    this.waitingFunction = board.runningFunction;
  }
}

/** A step after which someone wants to look at the board. */
export interface Visit {
  at: number;
  look(game: BoardGame): void;
}

export interface PlayOptions extends Pick<GameOptions, "image" | "cartId"> {
  /** Is called just before each step. */
  onStep?: (step: number, game: BoardGame) => void;
  /** In order of time. */
  visits?: readonly Visit[];
}

/** Plays a replay through the pins of the unmodified firmware. */
export function playOnBoard(
  board: Board,
  replay: Replay,
  { onStep, visits = [], ...options }: PlayOptions = {},
): { memory: Uint8Array; picture: Picture; uart: string; log: OverheardLog; lag?: Lag } {
  const { block, seed = 0, held } = replay;
  const game = new BoardGame(board, { ...options, block, cartSeed: seed, buttons: held });
  const report = (step: number): void => onStep?.(step, game);
  for (const { at, look } of visits) {
    game.replay({ ...replay, end: at }, report);
    look(game);
  }
  game.replay(replay, report);
  game.flushUart();
  const { uart, log } = game.board;
  return { memory: game.memory, picture: game.picture(), uart, log, lag: game.lag.first };
}
