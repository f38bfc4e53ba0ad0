/** Where the port spends its instructions during the benchmark's game. */
import { TAGGED } from "../../port/pack/encodings.ts";
import type { Instruction } from "../../port/pack/assemble.ts";
import { buildRunner } from "../../port/session.ts";
import { FLASH_START } from "./emulator.ts";
import { benchmarkSession, engineFolder, portOfCart } from "./game.ts";
import { measure } from "./measure.ts";
import { buildPortImage } from "./port.ts";

export interface Share {
  name: string;
  instructions: number;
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
    .map(([name, instructions]) => ({ name, instructions: Math.round(instructions) }))
    .filter(({ instructions }) => instructions > 0)
    .sort((a, b) => b.instructions - a.instructions);
}

/** The C functions that run for an instruction, each as many times as it is entered. */
function symbolsOf({ operation }: Instruction, isHot: boolean): string[] {
  const tagged = operation.parts
    .flatMap((part) => part.encodings)
    .filter((encoding) => encoding === TAGGED);
  const tail =
    operation.parts.at(-1)!.name === "Call" ? ["call"] : isHot ? [] : ["shared_dispatch"];
  return [`op_${operation.name}`, ...tagged.map(() => "tagged_value"), ...tail];
}

export function profilePort(): PortProfile {
  const folder = engineFolder("profile");
  const port = portOfCart(folder);
  const session = benchmarkSession();
  const image = buildPortImage(port, folder);

  const bySymbol = new Map<string, number>();
  measure("The port", image, session).profile.forEach((instructions, halfWord) => {
    if (instructions > 0)
      add(bySymbol, image.symbols.at(FLASH_START + 2 * halfWord)!.name, instructions);
  });

  const { counts } = buildRunner(port, folder, ["-O1"])(session);
  const visits = port.packed.instructions.flatMap((instruction) =>
    symbolsOf(instruction, port.packed.hot.has(instruction.operation)).map((symbol) => ({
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
