// Plays a cart by the simulator's meter and on the virtual board, to compare the two.
import { Input, Report } from "../../assembly/console/contract.ts";
import type { Board } from "../../boards/board.ts";
import { Symbols } from "../../compiler/link/symbols.ts";
import type { PreparedCart } from "../../compiler/prepared-cart.ts";
import { Register } from "../../sim/board/cpu/cpu.ts";
import { BoardGame } from "../../sim/board/play.ts";
import { CartHost } from "../../sim/console/host.ts";
import { ChipClock } from "../../sim/console/meter/chip-clock.ts";
import { JOB_STEPS, runOnBoard } from "../jobs/measure.ts";

const STEPS = 1500;
const SEED = 1;
const PRESSES = [Input.Button7, Input.Button1, Input.Button6, Input.Button4, Input.Button8];

const inputsIn = (step: number): number =>
  step % 150 < 100 ? 0 : PRESSES[Math.floor(step / 150) % PRESSES.length];

export interface Usage {
  /** In which the console is not idle. */
  cycles: number;
  panelBytes: number;
}

const hostOf = (cart: PreparedCart): CartHost =>
  new CartHost(new WebAssembly.Module(cart.guarded()));

/** Drawn as a page draws it. */
function metered(cart: PreparedCart, { panel }: Board): Usage {
  const host = hostOf(cart);
  host.meter.panel = panel;
  host.start(null, SEED);
  host.draw();
  const clock = new ChipClock(host);
  for (let step = 1; step <= STEPS; step++) {
    clock.addStep(host.step(inputsIn(step)) & Report.Redraw);
    if (!clock.isDrawDue) continue;
    host.draw();
    clock.addDraw();
  }
  return { cycles: clock.load.working, panelBytes: clock.load.wire / host.meter.byteCycles };
}

function emulated(cart: PreparedCart, description: Board): Usage {
  const { bin, elf } = cart.imageFor(description);
  const game = new BoardGame(description, {
    image: { bin, symbols: new Symbols(elf) },
    cartSeed: SEED,
  });
  const { board } = game;
  board.beforeTick = () => ((board.buttons = inputsIn(game.step + 1)), game.step < STEPS);
  const bytesBefore = board.spiBytes;
  let cycles = 0;
  // Each turn begins in `buttons_wait`, and so does the game.
  while (game.step < STEPS) {
    board.runTo(board.chip.cpu.get(Register.Lr) & ~1);
    cycles -= board.cycles;
    board.runTo("buttons_wait");
    cycles += board.cycles;
  }
  return { cycles, panelBytes: board.spiBytes - bytesBefore };
}

/** In per cent of the board's figure. It is positive if the meter counts too much. */
const errorOf = (meter: number, board: number): number =>
  board ? (100 * (meter - board)) / board : meter;

export function errorsInPlay(cart: PreparedCart, board: Board): Usage {
  const [meter, real] = [metered(cart, board), emulated(cart, board)];
  return {
    cycles: errorOf(meter.cycles, real.cycles),
    panelBytes: errorOf(meter.panelBytes, real.panelBytes),
  };
}

/** A job draws nothing, so its steps alone are compared. */
export function errorInJob(cart: PreparedCart, board: Board): number {
  const host = hostOf(cart);
  host.meter.take();
  for (let step = 0; step < JOB_STEPS; step++) host.step(0);
  return errorOf(host.meter.take().total / JOB_STEPS, runOnBoard(cart, board).cycles);
}
