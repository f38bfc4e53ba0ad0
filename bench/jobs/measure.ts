// Runs a job as a cart on the virtual board, and in C on the same model of the core.
import { join } from "node:path";
import { DEFAULT_BOARD } from "../../boards/index.ts";
import { prepareCart } from "../../cli/carts.ts";
import { Symbols } from "../../compiler/link/symbols.ts";
import type { PreparedCart } from "../../compiler/prepared-cart.ts";
import { hostFor } from "../../scripts/tune/tetris-sessions.ts";
import { Digest } from "../../scripts/tune/v8-reference.ts";
import { Register } from "../../sim/board/cpu/cpu.ts";
import { BoardGame } from "../../sim/board/play.ts";
import { CartHost } from "../../sim/console/host.ts";
import { Emulator } from "../engines/emulator.ts";
import { engineFolder } from "../engines/game.ts";
import { BENCH_SOURCE, WARNINGS, buildImage } from "../engines/image.ts";
import { subjectOf } from "../engines/subject.ts";
import { JOBS_FOLDER, type Job, folderOf } from "./list.ts";

/** Enough for a job that makes garbage to fill the heap several times. */
export const JOB_STEPS = 4;
const THUMB_BIT = 1;

interface Run {
  /** The mean of a step. */
  cycles: number;
  score?: number;
}

export interface BoardRun extends Run {
  flashBytes: number;
  /** The cycles of a step in each C function, from the dearest down. */
  profile: [name: string, cycles: number][];
}

export interface JobFigures extends BoardRun {
  job: Job;
  cyclesInC: number;
}

function inSimulator(cart: PreparedCart): CartHost {
  const host = new CartHost(new WebAssembly.Module(cart.guarded()));
  host.reset();
  return host;
}

function scoreInSimulator(cart: PreparedCart): number | undefined {
  const host = inSimulator(cart);
  try {
    for (let step = 0; step < JOB_STEPS; step++) host.exports.step(0);
  } catch (error) {
    throw host.explain(error);
  }
  return host.score();
}

/** No tick interrupts a step, so its cycles are the cart's alone. */
export function runOnBoard(cart: PreparedCart, description = DEFAULT_BOARD): BoardRun {
  const { bin, elf } = cart.imageFor(description);
  const game = new BoardGame(description, { image: { bin, symbols: new Symbols(elf) } });
  const { board } = game;
  const { cpu } = board.chip;
  const { flashStart, flashBytes } = description.memory;
  const bySymbol = new Map<string, number>();
  let cycles = 0;
  for (let step = 0; step < JOB_STEPS; step++) {
    board.beforeTick = () => true;
    board.runTo("cart_step");
    board.beforeTick = () => false;
    const counts = cpu.profile(flashStart, flashBytes, "cycles");
    cycles -= board.cycles;
    board.runTo(cpu.get(Register.Lr) & ~THUMB_BIT);
    cycles += board.cycles;
    cpu.stopProfiles();
    counts.forEach((count, halfWord) => {
      const name = count > 0 && board.symbols.at(flashStart + 2 * halfWord)?.name;
      if (name) bySymbol.set(name, (bySymbol.get(name) ?? 0) + count / JOB_STEPS);
    });
  }
  const host = inSimulator(cart);
  host.restore(game.memory);
  const profile = [...bySymbol].sort(([, a], [, b]) => b - a);
  return { cycles: cycles / JOB_STEPS, score: host.score(), flashBytes: bin.length, profile };
}

function runInC(job: Job, { compiled: { wasm }, info }: PreparedCart): Run {
  const flags = [...WARNINGS, `-I${BENCH_SOURCE}`];
  const sources = [join(JOBS_FOLDER, "native.c"), join(folderOf(job), "job.c")];
  const image = buildImage(
    subjectOf(wasm, hostFor(wasm, info.memoryBytes)),
    sources.map((source) => ({ source, flags })),
    engineFolder(`job-${job.name}`),
  );
  const emulator = new Emulator(image, new Digest());
  emulator.instantiate();
  const before = emulator.cpu.cycles;
  for (let step = 0; step < JOB_STEPS; step++) emulator.call("step", []);
  return { cycles: (emulator.cpu.cycles - before) / JOB_STEPS, score: emulator.call("score", []) };
}

/** Fails unless both hosts and the C come to the same score. */
export async function measureJob(job: Job): Promise<JobFigures> {
  const cart = await prepareCart(folderOf(job));
  const expected = scoreInSimulator(cart);
  const [onBoard, inC] = [runOnBoard(cart), runInC(job, cart)];
  if (onBoard.score !== expected || inC.score !== expected) {
    throw new Error(
      `The job ${job.name} scores ${expected} in the simulator, ${onBoard.score} on the board ` +
        `and ${inC.score} in C.`,
    );
  }
  return { ...onBoard, job, cyclesInC: inC.cycles };
}
