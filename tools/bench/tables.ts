import { CONTROLLERS } from "../../boards/index.ts";
import { idleStep, powerUpMs, spiBytesToMoveT } from "./costs.ts";
import { compareEngines, profilePort, type Share } from "./engines/index.ts";
import { CLASSIC, fourRowRedraw, MARATHON, moveLatency, moveLatencyOnResume } from "./latency.ts";
import { stress } from "./stress.ts";
import type { Row, Table } from "./table.ts";

const KB = 1024;
const MARATHON_FLASH_MS = 150;
const PROFILE_ROWS = 8;

export function boardTable(): Table {
  const figures = CONTROLLERS.map((board) => ({
    board,
    classic: moveLatency(board, CLASSIC),
    marathon: moveLatency(board, MARATHON),
    idle: ["classic", "ultra"].map((mode) => idleStep(board, mode)),
    ...stress(board),
  }));
  type Measure = (of: (typeof figures)[number]) => number;
  const count = (label: string, measure: Measure, goal?: number): Row => ({
    label,
    values: figures.map(measure),
    goal,
  });
  const time = (label: string, measure: Measure, goal?: number): Row => ({
    ...count(`${label}, ms`, measure, goal),
    decimals: 2,
  });

  return {
    name: "board",
    heading: "Modelled on the virtual board",
    columns: CONTROLLERS.map(({ panel }) => panel.controller),
    rows: [
      time("Move in Classic, nothing else to draw", (of) => of.classic.alone),
      time("Move in Classic, worst case in play", (of) => of.classic.worst, 3),
      time("Move in Classic, on resuming", (of) => moveLatencyOnResume(of.board, CLASSIC)),
      time("Move in Marathon, nothing else to draw", (of) => of.marathon.alone),
      time("Move in Marathon, worst case in play", (of) => of.marathon.worst, 5),
      time("Move in Marathon, on resuming", (of) => moveLatencyOnResume(of.board, MARATHON)),
      time("Redraw after four rows in Classic", (of) => fourRowRedraw(of.board, CLASSIC, 0), 20),
      time(
        "Redraw after four rows in Marathon",
        (of) => fourRowRedraw(of.board, MARATHON, MARATHON_FLASH_MS),
        20,
      ),
      count("Power-up to the first piece, ms", (of) => powerUpMs(of.board), 350),
      count("SPI bytes to move a T one column", (of) => spiBytesToMoveT(of.board), 300),
      count(
        "SPI bytes with nothing changing",
        (of) => Math.max(...of.idle.map((step) => step.spiBytes)),
        0,
      ),
      count(
        "Instructions in an idle step",
        (of) => Math.max(...of.idle.map((step) => step.instructions)),
        1000,
      ),
      count("Steps lost under stress", (of) => of.stepsLost, 0),
      count("Presses lost under stress", (of) => of.pressesLost, 0),
      count("Flash, bytes", (of) => of.flashBytes, 24 * KB),
      count("RAM with measured stack, bytes", (of) => of.ramBytes, 8 * KB),
    ],
  };
}

export function engineTable(): Table {
  const { port, stock, wasm2c, wasm2cForSpeed } = compareEngines();
  const engines = [port, stock, wasm2c, wasm2cForSpeed];
  const game = engines.map((engine) => engine.gameCycles);
  return {
    name: "engines",
    heading: "Without drivers",
    columns: ["The port", "wasm3 as shipped", "wasm2c -Os", "wasm2c -O2"],
    rows: [
      { label: "Flash, bytes", values: engines.map((engine) => engine.flashBytes) },
      { label: "RAM with stack, bytes", values: engines.map((engine) => engine.ramBytes) },
      {
        label: "Instructions in an idle step",
        values: engines.map((engine) => engine.idleStepCycles),
      },
      {
        label: "Cycles in the game, millions",
        values: game.map((count) => count / 1e6),
        decimals: 1,
      },
      {
        label: "Against wasm3 as shipped",
        values: game.map((count) => count / stock.gameCycles),
        decimals: 3,
        goal: 0.7,
      },
    ],
  };
}

export function profileTables(): Table[] {
  const { byOperation, byFunction } = profilePort();
  const total = byOperation.reduce((sum, share) => sum + share.cycles, 0);
  const table = (name: string, heading: string, shares: Share[]): Table => ({
    name,
    heading,
    columns: ["% of cycles"],
    rows: shares.slice(0, PROFILE_ROWS).map((share) => ({
      label: `\`${share.name}\``,
      values: [(100 * share.cycles) / total],
      decimals: 1,
    })),
  });
  return [
    table("functions", "Cart function", byFunction),
    table("operations", "Operation", byOperation),
  ];
}
