/** Where the port spends its cycles during the benchmark's game. */
import { prepare } from "../../compiler/pack-cart.ts";
import { pack } from "../../compiler/pack/index.ts";
import type { Instruction } from "../../compiler/pack/assemble.ts";
import { nameInC } from "../../compiler/pack/operation.ts";
import { buildRunner } from "../../scripts/tune/runner.ts";
import { OPERATIONS } from "../../compiler/operations/index.ts";
import { FLASH_START } from "./emulator.ts";
import { type Game, engineFolder, tetrisGame } from "./game.ts";
import { measure } from "./measure.ts";
import { buildPortImage } from "./port.ts";

export interface Share {
  name: string;
  cycles: number;
}

/** Each list runs from the dearest down. */
export interface PortProfile {
  /** Counted, for each C function: the operations, the routines that they share, and the imports. */
  byOperation: Share[];
  /** Apportioned from those counts, by how often each function ran each operation. */
  byFunction: Share[];
}

function add(totals: Map<string, number>, name: string, amount: number): void {
  totals.set(name, (totals.get(name) ?? 0) + amount);
}

function ranked(totals: Map<string, number>): Share[] {
  return [...totals]
    .map(([name, cycles]) => ({ name, cycles: Math.round(cycles) }))
    .filter(({ cycles }) => cycles > 0)
    .sort((a, b) => b.cycles - a.cycles);
}

/** The C functions that run for an instruction. */
function symbolsOf({ operation, items }: Instruction): string[] {
  if (items[0].name === "Call") return ["call", "pass_rest", "pass_escaped", "op_CallListed"];
  return [nameInC(operation), ...(operation.isHot ? [] : ["shared_dispatch"])];
}

export function profilePort(game: Game = tetrisGame()): PortProfile {
  const image = buildPortImage(game, engineFolder("profile"));

  const bySymbol = new Map<string, number>();
  measure("The port", image, game).profile.forEach((cycles, halfWord) => {
    if (cycles > 0) add(bySymbol, image.symbols.at(FLASH_START + 2 * halfWord)!.name, cycles);
  });

  const { counts } = buildRunner(["-O1"])(game.cart, game.host, game.session);
  const { instructions } = pack(prepare(game.wasm, game.host), OPERATIONS);
  const visits = instructions.flatMap((instruction) =>
    symbolsOf(instruction).map((symbol) => ({
      symbol,
      routine: instruction.items[0].origin ?? instruction.run.routine.name,
      count: counts.get(instruction.address) ?? 0,
    })),
  );
  const entries = new Map<string, number>();
  for (const { symbol, count } of visits) add(entries, symbol, count);
  const byFunction = new Map<string, number>();
  for (const { symbol, routine, count } of visits) {
    if (count > 0)
      add(byFunction, routine, ((bySymbol.get(symbol) ?? 0) * count) / entries.get(symbol)!);
  }
  return { byOperation: ranked(bySymbol), byFunction: ranked(byFunction) };
}
