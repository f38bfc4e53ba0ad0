// The words that scripts, results and the web page use for Tetris's numbers.
import { State } from "../../assembly/tetris/contract.ts";
import { byName, scriptNameOf } from "../console/names.ts";

export { INPUTS, nameOf } from "../console/names.ts";
export const STATES: ReadonlyMap<string, State> = byName(State);

/** The numbers of a cart's declared modes or settings, by their names in scripts. */
export function numbersByName(declared: readonly { name: string }[]): ReadonlyMap<string, number> {
  return new Map(declared.map(({ name }, number) => [scriptNameOf(name), number]));
}
