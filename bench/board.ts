import { CONTROLLERS } from "../boards/index.ts";
import { fourRowRedraw, idleStep, pauseToFlashMs, powerUpMs, spiBytesToMoveT } from "./costs.ts";
import { CLASSIC, MARATHON, type Pace } from "./latency/moments.ts";
import { stress } from "./stress.ts";
import type { Row, Table } from "./table.ts";

const KB = 1024;
const MARATHON_FLASH_MS = 150;

export function boardTable(): Table {
  const figures = CONTROLLERS.map((board) => ({
    board,
    idle: ["classic", "ultra"].map((mode) => idleStep(board, mode)),
    ...stress(board),
  }));
  type Figures = (typeof figures)[number];
  const row = (label: string, measure: (of: Figures) => number, goal?: number): Row => ({
    label,
    values: figures.map(measure),
    goal,
  });
  const redraw = (pace: Pace, flashMs: number): Row => {
    const label = `Redraw after four rows in ${pace.name}, ms`;
    return { ...row(label, (of) => fourRowRedraw(of.board, pace, flashMs), 20), decimals: 2 };
  };
  const onBoth = (one: Row): Row => ({ ...one, secondGoal: one.goal });
  const most = (of: Figures, name: "instructions" | "spiBytes"): number =>
    Math.max(...of.idle.map((step) => step[name]));

  return {
    name: "board",
    heading: "Modelled on the virtual board",
    columns: CONTROLLERS.map(({ panel }) => panel.controller),
    rows: [
      redraw(CLASSIC, 0),
      redraw(MARATHON, MARATHON_FLASH_MS),
      onBoth(row("A pause to its save, with an erase, ms", (of) => pauseToFlashMs(of.board), 150)),
      row("Power-up to the first piece, ms", (of) => powerUpMs(of.board), 350),
      row("SPI bytes to move a T one column", (of) => spiBytesToMoveT(of.board), 300),
      onBoth(row("SPI bytes with nothing changing", (of) => most(of, "spiBytes"), 0)),
      row("Instructions in an idle step", (of) => most(of, "instructions"), 1000),
      onBoth(row("Steps lost under stress", (of) => of.stepsLost, 0)),
      onBoth(row("Presses lost under stress", (of) => of.pressesLost, 0)),
      row("Flash, bytes", (of) => of.flashBytes, 29 * KB),
      row("RAM with measured stack, bytes", (of) => of.ramBytes, 9 * KB),
    ],
  };
}
