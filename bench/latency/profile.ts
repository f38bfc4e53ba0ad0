// Where the time of one move goes.
import type { VirtualBoard } from "../../sim/board/virtual-board.ts";
import { type Move, SAMPLE_MS } from "./sweep.ts";

const INTERPRETER = /^(op_|executor_|shared_dispatch$|call$|run_export$)/;

export interface MoveProfile {
  /** Milliseconds by the firmware's function, with all of the interpreter as one, largest first. */
  functions: [name: string, ms: number][];
  interpreterMs: number;
  /** Idle loops: for SPI, for flash, or for nothing. */
  waitingMs: number;
  consoleMs: number;
  spiBytes: number;
}

function cyclesByFunction(board: VirtualBoard, run: () => void): Map<string, number> {
  const { cpu } = board.chip;
  const { flashStart, flashBytes, ramStart, ramBytes } = board.description.memory;
  const ranges = [
    { start: flashStart, counts: cpu.profile(flashStart, flashBytes, "cycles") },
    { start: ramStart, counts: cpu.profile(ramStart, ramBytes, "cycles") },
  ];
  run();
  cpu.stopProfiles();
  const cycles = new Map<string, number>();
  for (const { start, counts } of ranges) {
    counts.forEach((count, index) => {
      if (count === 0) return;
      const name = board.symbols.at(start + 2 * index)?.name ?? "no function";
      const group = INTERPRETER.test(name) ? "the interpreter" : name;
      cycles.set(group, (cycles.get(group) ?? 0) + count);
    });
  }
  return cycles;
}

export function profileOf(move: Move): MoveProfile {
  return move.repeat((board, run) => {
    const { spiBytes } = board;
    const functions = [...cyclesByFunction(board, run)]
      .map(([name, cycles]): [string, number] => [name, (1000 * cycles) / board.clockHz])
      .sort(([, a], [, b]) => b - a);
    const busyMs = functions.reduce((sum, [, ms]) => sum + ms, 0);
    const interpreterMs = new Map(functions).get("the interpreter") ?? 0;
    return {
      functions,
      interpreterMs,
      consoleMs: busyMs - interpreterMs,
      waitingMs: Math.max(0, move.ms - SAMPLE_MS - busyMs),
      spiBytes: board.spiBytes - spiBytes,
    };
  });
}
