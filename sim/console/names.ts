// The words that scripts, results and the web page use for the contract's numbers.
import { Input } from "../../assembly/console/contract.ts";

/** `LimitLeft` is spelt `limit-left`. */
export function scriptNameOf(name: string): string {
  return name.replace(/\B[A-Z]/g, "-$&").toLowerCase();
}

/** An enum's members by their names in scripts. */
export function byName<T extends number>(
  members: Record<string, string | T>,
): ReadonlyMap<string, T> {
  return new Map(
    Object.entries(members).flatMap(([name, value]) =>
      typeof value === "number" ? [[scriptNameOf(name), value]] : [],
    ),
  );
}

/** A member that only an edited cart has goes by its number. */
export function nameOf<T>(names: ReadonlyMap<string, T>, member: T): string {
  return [...names].find(([, value]) => value === member)?.[0] ?? String(member);
}

export const INPUTS: ReadonlyMap<string, Input> = byName(Input);
