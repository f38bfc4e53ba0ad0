// The words that scripts, results and the web page use for the contract's numbers.
import { Input, Mode, Piece, Setting, State } from "../../assembly/contract.ts";

/** An enum's members by name, with `RepeatDelay` spelt `repeat-delay`. */
function byName<T extends number>(members: Record<string, string | T>): ReadonlyMap<string, T> {
  const kebab = (name: string): string => name.replace(/\B[A-Z]/g, "-$&").toLowerCase();
  return new Map(
    Object.entries(members).flatMap(([name, value]) =>
      typeof value === "number" ? [[kebab(name), value]] : [],
    ),
  );
}

export const INPUTS: ReadonlyMap<string, Input> = byName(Input);
export const MODES: ReadonlyMap<string, Mode> = byName(Mode);
export const SETTINGS: ReadonlyMap<string, Setting> = byName(Setting);
export const STATES: ReadonlyMap<string, State> = byName(State);

export function nameOf<T>(names: ReadonlyMap<string, T>, member: T): string {
  return [...names].find(([, value]) => value === member)![0];
}

export function letterOf(piece: Piece): string {
  return piece === Piece.None ? "." : Piece[piece];
}
