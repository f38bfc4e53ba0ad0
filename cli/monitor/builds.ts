import type { ChipCart } from "../../compiler/link/chip-cart.ts";
import type { PreparedCart } from "../../compiler/prepared-cart.ts";

/** What a board may hold of the source as it is now, by the CRC that its log quotes. */
export type Builds = ReadonlyMap<number, { cart: PreparedCart; chip: ChipCart }>;

/** This takes a while, so it must not wait until the log is being read. */
export function buildsOf(carts: readonly PreparedCart[]): Builds {
  return new Map(carts.flatMap((cart) => cart.chipWays.map((chip) => [chip.crc, { cart, chip }])));
}
