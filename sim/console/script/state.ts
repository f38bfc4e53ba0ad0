// A starting block as the hexadecimal digits that scripts and captures carry.
import { BlockKind, Report } from "../../../assembly/console/contract.ts";
import type { Cart } from "../../cart.ts";

/** Zeros at the end are left out. */
export function stateOfBlock(block: Uint8Array): string {
  const used = block.subarray(0, block.findLastIndex((byte) => byte !== 0) + 1);
  return [...used].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Nothing if the cart refuses the state. The cart loses its own. */
export function blockOfState(hex: string, cart: Cart): Uint8Array | undefined {
  const bytes = Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  return cart.start(bytes) & Report.Loaded ? cart.save(BlockKind.Snapshot) : undefined;
}
