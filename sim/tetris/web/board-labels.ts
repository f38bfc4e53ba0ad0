// What the handheld's buttons do. A job goes by the button that has it until the player remaps them.
import type { ControlRow } from "../../web/game/game.ts";
import type { LiveTetris } from "./live-tetris.ts";

const JOBS = ["extra", "turn left", "turn right", "pause", "drop", "left", "right", "extra"];

export function buttonLabels({ cart }: LiveTetris): string[] {
  const labels: string[] = [];
  JOBS.forEach((label, job) => (labels[cart.exports.buttonFor(job)] = label));
  return labels;
}

export function boardRows({ cart, phase }: LiveTetris): ControlRow[] {
  const row = (label: string, jobs: number[], how = ""): ControlRow => ({
    label,
    keys: jobs.map((job) => `${how}${cart.exports.buttonFor(job - 1) + 1}`),
  });
  if (phase === "menu") {
    return [row("Move", [2, 3]), row("Change", [6, 7]), row("Choose", [5]), row("Back", [4])];
  }
  return [
    row("Move", [6, 7]),
    row("Turn", [2, 3]),
    row("Down a row", [5], "tap "),
    row("Hard drop", [5], "hold "),
    row("Pause", [4], "tap "),
    row("Hold or replace", [4], "hold "),
    row("Restart, when over", [4], "hold "),
    row("Menu, when paused", [3], "hold "),
  ];
}
