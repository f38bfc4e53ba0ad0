// The heaviest use that a player can make: does the firmware keep up, and how much memory does it take?
import { statSync } from "node:fs";
import { Input, MAX_STARTING_LEVEL, State } from "../sim/tetris/contract.ts";
import type { Board } from "../boards/board.ts";
import { BoardGame } from "../sim/board/play.ts";
import { recordBotGame } from "../sim/tetris/bot/record.ts";
import type { Replay } from "../sim/console/script/replay.ts";
import { firmwareFiles } from "../compiler/link/files.ts";
import { loadCart } from "../cli/load-tetris.ts";
import { blockOf } from "./rig.ts";

/** The debounce lets no button change faster. */
const FASTEST_MS = 10;
const SLOW_CYCLES = 4;

export interface Stress {
  stepsLost: number;
  pressesLost: number;
  flashBytes: number;
  /** Static RAM and the deepest stack. */
  ramBytes: number;
}

/** The bot at the top level; then pauses, the menu and saves, as fast as the buttons allow. */
function hardestSession(): Replay {
  const setUp = [
    "mode marathon",
    `level ${MAX_STARTING_LEVEL}`,
    "setting stats on",
    "setting log on",
    "setting long-press 150",
  ];
  const cart = loadCart();
  const replay = recordBotGame(cart, blockOf(setUp), { maxSteps: 5000, tapMs: FASTEST_MS });
  if (cart.exports.state() === State.GameOver) throw new Error("The bot lost before the pauses.");
  const hold = (inputs: number, steps = FASTEST_MS): void => {
    replay.changes.push({ at: replay.end + 1, inputs });
    replay.end += steps;
  };
  const tap = (button: Input, times = 1, steps = FASTEST_MS): void => {
    for (let count = 0; count < times; count++) {
      hold(button, steps);
      hold(0);
    }
  };

  hold(0, 2 * FASTEST_MS);
  tap(Input.Button4, 11); // pause and resume, ending paused
  tap(Input.Button3, 1, 600); // the menu
  tap(Input.Button3, 4);
  tap(Input.Button5); // Settings
  tap(Input.Button7, 8); // each change is a save
  tap(Input.Button4);
  tap(Input.Button2, 2);
  tap(Input.Button5); // Start
  hold(0, 1000);
  return replay;
}

function countPresses(levels: readonly number[]): number {
  return levels.filter((down, index) => down & ~(levels[index - 1] ?? 0)).length;
}

export function stress(board: Board): Stress {
  const { block, changes, end } = hardestSession();
  const game = new BoardGame(board, { block, cyclesPerInstruction: SLOW_CYCLES });
  let ticks = 0;
  game.play(changes, end, () => ticks++);

  // The log's K lines are the buttons that reached the cart. The press of Start shows as a new game.
  game.hold(0, 500);
  const { uart } = game.board;
  const logged = [...uart.matchAll(/\$.. K \d+ (..)/g)].map(([, hex]) => parseInt(hex, 16));
  const restarts = uart.match(/\$.. G /g)!.length - 1;
  const made = countPresses(changes.map(({ inputs }) => inputs));

  const staticRamBytes = game.board.symbols.address("probe_ring") - board.memory.ramStart;
  return {
    // A tick that finds the queue full takes no sample.
    stepsLost: ticks - end + game.board.missedTicks,
    pressesLost: Math.abs(made - countPresses(logged) - restarts),
    flashBytes: statSync(firmwareFiles(board).bin).size,
    ramBytes: staticRamBytes + game.board.peakStackBytes,
  };
}
