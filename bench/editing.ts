// From an edit of the game to its images. A build keeps no cache, so every one is as slow as that.
import { run } from "../scripts/c-tools/run-program.ts";
import { ROOT } from "../compiler/paths.ts";
import type { Row, Table } from "./table.ts";

const GOAL_SECONDS = 5;
const RUNS = 3;

/** Of the command and all that it starts. The shell's `times` ends with its children's two. */
function cpuSecondsOf(command: string): number {
  const printed = run("sh", ["-c", `${command} && times`], { cwd: ROOT });
  const times = [...printed.matchAll(/(\d+)m([\d.]+)s/g)];
  return times.slice(-2).reduce((sum, [, minutes, seconds]) => sum + 60 * +minutes + +seconds, 0);
}

function row(label: string, command: string): Row {
  const times = Array.from({ length: RUNS }, () => cpuSecondsOf(command));
  return { label, values: [Math.min(...times)], decimals: 1, goal: GOAL_SECONDS };
}

export function editingTable(): Table {
  return {
    name: "editing",
    heading: "A build of Tetris",
    columns: ["CPU, s"],
    rows: [
      row("`npm run firmware`, every board", "npm run firmware"),
      row("`rdc-tetris image`, one board", "node build/cli.js image --out build/bench/image.bin"),
    ],
  };
}
