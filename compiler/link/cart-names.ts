// The names that assembly/launcher/ lists.
import { UserError } from "../user-error.ts";
import type { CartSource } from "./chip-cart.ts";

/** What the screen has room for. */
const [ROWS, COLUMNS] = [8, 14];

/** The font has no accents, and nothing beyond `z`. */
function shown(name: string): string {
  const plain = name.normalize("NFKD").replace(/\p{Mark}/gu, "");
  return plain.replace(/[^ -z]/gu, "?").slice(0, COLUMNS);
}

/** A C string, with a line for each cart. */
export function namesOf(carts: readonly CartSource[]): Uint8Array {
  if (carts.length > ROWS)
    throw new UserError(`An image holds at most ${ROWS} carts, not ${carts.length}.`);
  return Buffer.from(`${carts.map(({ name = "cart" }) => `${shown(name)}\n`).join("")}\0`);
}
