// What the interpreter's operations take on the chip. `npm run console` measures them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { INTERPRETER_FOLDER } from "../link/files.ts";

/** With the dispatch that follows the operation. */
export interface OperationCycles {
  /** When no conditional branch is taken. */
  through: number;
  taken?: number;
  /** More for each argument of a call, word of a saved frame, or byte of a fill or a copy. */
  each?: number;
}

export const CYCLES_FILE: string = join(INTERPRETER_FOLDER, "cycles.json");

let table: Record<string, OperationCycles | undefined> | undefined;

/** For an operation's name in C. */
export function cyclesOf(name: string): OperationCycles {
  const cycles = (table ??= JSON.parse(readFileSync(CYCLES_FILE, "utf8")))[name];
  if (!cycles) throw new Error(`Nothing in prebuilt/ times ${name}. Try \`npm run console\`.`);
  return cycles;
}
