// Three ways to run the same cart through the same game, on an emulated Cortex-M3.
import type { Row, Table } from "../table.ts";
import { engineFolder, type Game, tetrisGame } from "./game.ts";
import type { Image } from "./image.ts";
import { type Figures, measure } from "./measure.ts";
import { buildPortImage } from "./port.ts";
import { profilePort, type Share } from "./profile.ts";
import { snakeGame } from "./snake.ts";
import { buildStockImage } from "./stock-wasm3.ts";
import { buildWasm2cImage } from "./wasm2c.ts";

const PROFILE_ROWS = 8;

const ENGINES: Record<string, (game: Game, folder: string) => Image> = {
  "The port": buildPortImage,
  "wasm3 as shipped": buildStockImage,
  // -Os, which the others have too, makes every load and store a call. -O2 inlines them.
  "wasm2c -Os": (game, folder) => buildWasm2cImage(game, "-Os", folder),
  "wasm2c -O2": (game, folder) => buildWasm2cImage(game, "-O2", folder),
};
export const PORT_AND_STOCK: string[] = Object.keys(ENGINES).slice(0, 2);

/** Throws if an engine draws, reports or stores anything that V8 does not. */
function compareEngines(game: Game, names: string[]): Figures[] {
  return names.map((name) => measure(name, ENGINES[name](game, engineFolder(name)), game).figures);
}

function cycleRows(engines: Figures[], goal: number): Row[] {
  const stock = engines.at(1);
  const per = (unit: number): number[] => engines.map(({ gameCycles }) => gameCycles / unit);
  return [
    { label: "Cycles in the game, millions", values: per(1e6), decimals: 1 },
    ...(stock
      ? [{ label: "Against wasm3 as shipped", values: per(stock.gameCycles), decimals: 3, goal }]
      : []),
  ];
}

export function engineTable(columns = Object.keys(ENGINES)): Table {
  const engines = compareEngines(tetrisGame(), columns);
  const rows = [
    { label: "Flash, bytes", values: engines.map((engine) => engine.flashBytes) },
    { label: "RAM with stack, bytes", values: engines.map((engine) => engine.ramBytes) },
    { label: "Cycles in an idle step", values: engines.map((engine) => engine.idleStepCycles) },
    ...cycleRows(engines, 0.2),
  ];
  return { name: "engines", heading: "Tetris, without drivers", columns, rows };
}

export async function snakeTable(): Promise<Table> {
  const rows = cycleRows(compareEngines(await snakeGame(), PORT_AND_STOCK), 0.4);
  return { name: "snake", heading: "Snake, without drivers", columns: PORT_AND_STOCK, rows };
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
