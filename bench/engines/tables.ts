import type { Row, Table } from "../table.ts";
import { compareEngines, compareWithStock, type EngineComparison } from "./index.ts";
import { profilePort, type Share } from "./profile.ts";
import { snakeGame } from "./snake.ts";

const PROFILE_ROWS = 8;

function cycleRows(cycles: number[], stockCycles: number, goal: number): Row[] {
  const per = (unit: number): number[] => cycles.map((count) => count / unit);
  return [
    { label: "Cycles in the game, millions", values: per(1e6), decimals: 1 },
    { label: "Against wasm3 as shipped", values: per(stockCycles), decimals: 3, goal },
  ];
}

/** The columns of wasm2c, which has no goal, may be left out. */
export function engineTable(
  comparison: Pick<EngineComparison, "port" | "stock"> &
    Partial<EngineComparison> = compareEngines(),
): Table {
  const { port, stock, wasm2c, wasm2cForSpeed } = comparison;
  const engines = [port, stock, wasm2c, wasm2cForSpeed].filter((engine) => engine !== undefined);
  const game = engines.map((engine) => engine.gameCycles);
  return {
    name: "engines",
    heading: "Tetris, without drivers",
    columns: ["The port", "wasm3 as shipped", "wasm2c -Os", "wasm2c -O2"],
    rows: [
      { label: "Flash, bytes", values: engines.map((engine) => engine.flashBytes) },
      { label: "RAM with stack, bytes", values: engines.map((engine) => engine.ramBytes) },
      {
        label: "Cycles in an idle step",
        values: engines.map((engine) => engine.idleStepCycles),
      },
      ...cycleRows(game, stock.gameCycles, 0.2),
    ],
  };
}

export async function snakeTable(): Promise<Table> {
  const { port, stock } = compareWithStock(await snakeGame());
  const game = [port.gameCycles, stock.gameCycles];
  return {
    name: "snake",
    heading: "Snake, without drivers",
    columns: ["The port", "wasm3 as shipped"],
    rows: [...cycleRows(game, stock.gameCycles, 0.4)],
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
