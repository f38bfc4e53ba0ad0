import type { Art } from "../../assembly/console/art/art.ts";
import type { SizeAdvice } from "../checks/usage.ts";

/** The cart that a plug-in is asked about. */
export interface PlugInCart {
  folder: string;
  /** What messages put before the path of a file in that folder. */
  shownAs: string;
  art: Art;
  /** The values that the cart gives for the plug-in's keys. */
  keys: Record<string, unknown>;
}

export interface Generated {
  /** Source that the compiler reads in place of the disk's, by its path in the cart's folder. */
  files: Record<string, string>;
  art: Art;
  /** Any JSON. It reaches hosts in CartInfo. */
  declarations: unknown;
  sizeAdvice?: SizeAdvice;
}

/** What a kind of cart adds to the compiler. A cart asks for it by name, in its cart.json. */
export interface PlugIn {
  /** The keys of cart.json that are its own. */
  keys: readonly string[];
  /** Runs before the cart is compiled, and may throw a UserError. */
  generate(cart: PlugInCart): Promise<Generated>;
}

/** By name. They come from the caller, so that building a stranger's cart runs none of its code. */
export type PlugIns = Readonly<Record<string, PlugIn>>;
