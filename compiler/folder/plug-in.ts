import type { Transform } from "assemblyscript/transform";

export type TransformClass = new () => Partial<Transform>;

/** What a kind of cart adds to the compiler. A cart asks for it by name, in its cart.json. */
export interface PlugIn {
  /** The keys of cart.json that are its own. */
  keys: readonly string[];
  /** Checks the values that the cart gives for those, and may throw a UserError. */
  transform(folder: string, values: Record<string, unknown>): Promise<TransformClass>;
}

/** By name. They come from the caller, so that building a stranger's cart runs none of its code. */
export type PlugIns = Readonly<Record<string, PlugIn>>;
