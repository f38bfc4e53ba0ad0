// The words that scripts, results and the web page use for Tetris's numbers.
import { Mode, Piece, Setting, State } from "./contract.ts";
import { byName } from "../console/names.ts";

export { INPUTS, nameOf } from "../console/names.ts";
export const MODES: ReadonlyMap<string, Mode> = byName(Mode);
export const SETTINGS: ReadonlyMap<string, Setting> = byName(Setting);
export const STATES: ReadonlyMap<string, State> = byName(State);

export function letterOf(piece: Piece): string {
  return piece === Piece.None ? "." : Piece[piece];
}
