// From a press to the piece's last pixel, on a board whose time never stops. The simulator plays
// along, to say what those pixels are.
import { Input, Report } from "../../sim/tetris/contract.ts";
import type { Board } from "../../boards/board.ts";
import type { BoardGame, GameSnapshot } from "../../sim/board/play.ts";
import type { VirtualBoard } from "../../sim/board/virtual-board.ts";
import { asShown } from "../../assembly/console/art/palette.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { blockOf, bootWith, fillRecords, fullSavePages } from "../rig.ts";
import type { Moment, Pace, Sweep } from "./moments.ts";
import { type Cell, cellsOfPiece, colourFor, showsColour, targetOf } from "./piece.ts";

const LEFT = Input.Button6;
/** A press can come just after one sample of the pins, and wait for the next. */
export const SAMPLE_MS = 1;
const LOOKS_PER_MS = 100;
/** The pins are set this long before a sample. */
const LEAD_MS = 1 / LOOKS_PER_MS;
const GIVE_UP_MS = 500;
/** By then the log of the power-up has left. */
const SETTLING_STEPS = 100;

export interface Move {
  ms: number;
  /** What the chip was busy with. */
  during: string;
  /** Runs the board again from the sample of the press to the last pixel, inside `watch`. */
  repeat<Result>(watch: (board: VirtualBoard, run: () => void) => Result): Result;
}

/** One board, which plays any number of moments in turn. */
export class Sweeper {
  private readonly game: BoardGame;
  private readonly board: VirtualBoard;
  private readonly booted: GameSnapshot;
  private readonly cart = loadCart();
  private readonly movedCart = loadCart();
  private readonly idleFunction: string;
  /** The time at which the board would have sampled the present game's step 0. */
  private origin = 0;

  private chances = 0;

  /** After a sweep's first move, it tries one in every `stride`. */
  constructor(
    description: Board,
    private readonly stride = 1,
  ) {
    this.game = bootWith(description, []);
    this.board = this.game.board;
    this.game.hold(0, SETTLING_STEPS);
    // It comes to rest with a sample about to be taken; this puts it between two.
    this.board.beforeTick = () => false;
    this.board.run(SAMPLE_MS / 2);
    this.board.beforeTick = () => true;
    this.booted = this.game.snapshot();
    this.idleFunction = this.board.runningFunction;
  }

  slowest(pace: Pace, moments: readonly Moment[]): Move {
    const moves = moments.flatMap((moment) => {
      this.begin(moment);
      const [board, cart] = [this.game.snapshot(), this.cart.snapshot()];
      return moment.sweeps.flatMap((sweep) => {
        this.game.restore(board);
        this.cart.restore(cart);
        return this.sweep(pace, moment.start, sweep) ?? [];
      });
    });
    if (moves.length === 0) throw new Error(`No move could be made in ${pace.name}.`);
    return moves.reduce((slowest, move) => (move.ms > slowest.ms ? move : slowest));
  }

  /** Putting the game into the chip and its picture into the panel is far quicker than playing up to it there. */
  private begin({ setUp, start, hasFullPages, sweeps: [{ inputs }] }: Moment): void {
    const { board, cart, game } = this;
    cart.start(blockOf(setUp));
    fillRecords(cart);
    for (let step = 1; step <= start; step++) cart.step(inputs(step));
    cart.draw();
    game.restore(this.booted);
    if (hasFullPages) board.savePages.set(fullSavePages());
    game.memory = cart.snapshot();
    board.wiring.panel.fill((x, y) => colourFor(board, cart, x, y));
    this.origin = board.chip.sysTick.due - (start + 1);
  }

  private sweep(pace: Pace, start: number, { name, inputs, from, to }: Sweep): Move | undefined {
    const { board, cart, game } = this;
    let slowest: Move | undefined;
    let lastActivity = this.activity;
    for (let step = start + 1; step <= to; step++) {
      board.run(this.origin + step - LEAD_MS - board.now);
      if (game.step - SETTLING_STEPS !== step - start - 1)
        throw new Error(`The chip lost a step in ${name}.`);
      const isBusy = this.activity !== lastActivity || board.runningFunction !== this.idleFunction;
      lastActivity = this.activity;
      const before = step >= from ? cart.snapshot() : undefined;
      const oldCells = before ? cellsOfPiece(cart, pace.hasGhost) : [];
      const colour = asShown(cart.info.palette[cart.exports.activePiece()]);
      const report = cart.step(inputs(step));
      if (
        before &&
        (step === from ||
          ((isBusy || report & Report.Redraw) &&
            (!slowest || this.chances++ % this.stride === 0))) &&
        this.moves(before, inputs(step))
      ) {
        // A piece that locks is no longer the player's, and stays where it is.
        const toClear =
          report & Report.Lock ? [] : oldCells.filter((cell) => showsColour(board, cell, colour));
        const snapshot = game.snapshot();
        const ms = this.timeMove(pace, step, inputs, toClear);
        if (ms > (slowest?.ms ?? 0)) {
          const during = `${name}, ${step - from} ms in`;
          slowest = { ms, during, repeat: this.repeater(snapshot, step, inputs, ms) };
        }
        game.restore(snapshot);
      }
      board.buttons = inputs(step);
    }
    return slowest;
  }

  private get activity(): number {
    return this.board.spiBytes + this.board.flashOperations;
  }

  /** Plays the step again on the second cart, with the press. A piece may be absent or blocked. */
  private moves(before: Uint8Array, inputs: number): boolean {
    const { cart, movedCart } = this;
    movedCart.restore(before);
    const report = movedCart.step(inputs | LEFT);
    return (report & Report.Move) !== 0 && movedCart.exports.activeX(0) < cart.exports.activeX(0);
  }

  /** If the piece moves on meanwhile, its picture of any later step will do. */
  private timeMove(pace: Pace, step: number, inputs: Sweep["inputs"], toClear: Cell[]): number {
    const { board, movedCart } = this;
    const targets = [];
    let report: number = Report.Redraw;
    for (let later = 0; later < GIVE_UP_MS; later++) {
      if (report & Report.Redraw) {
        movedCart.draw();
        const cells = [...toClear, ...cellsOfPiece(movedCart, pace.hasGhost)];
        if (cells.length === 0) return 0;
        targets.push(targetOf(movedCart, cells));
      }
      board.buttons = inputs(step + later) | LEFT;
      for (let look = 0; look < LOOKS_PER_MS; look++) {
        const ms = later + look / LOOKS_PER_MS;
        board.run(this.origin + step + ms - board.now);
        if (targets.some((isShown) => isShown(board))) return SAMPLE_MS + ms;
      }
      report = movedCart.step(inputs(step + later + 1) | LEFT);
    }
    throw new Error(`The move of step ${step} in ${pace.name} was never shown.`);
  }

  private repeater(
    snapshot: GameSnapshot,
    step: number,
    inputs: Sweep["inputs"],
    ms: number,
  ): Move["repeat"] {
    const { board, game } = this;
    return (watch) => {
      game.restore(snapshot);
      return watch(board, () => {
        for (let later = 0, left = ms - SAMPLE_MS + LEAD_MS; left > 0; later++, left--) {
          board.buttons = inputs(step + later) | LEFT;
          board.run(Math.min(1, left));
        }
      });
    };
  }
}
