// What takes a cart's flash and RAM, by file, for the message of a cart that is too large.
import type { PackedCart } from "../pack-cart.ts";
import type { SourceLines } from "./source-lines.ts";

/** Bytes, by the file that they come from or by a description. */
export type Usage = Map<string, number>;

/** What a compiler plug-in adds to that message. */
export interface SizeAdvice {
  /** The heading under which a file is listed. Files may share one. */
  headingOf(file: string): string;
  /** Where to make the cart smaller, and how. */
  place: string;
  remedy: string;
}

const MOST_LINES = 16;

export const fileOf = (place: string): string => place.replace(/:\d+$/, "");

export function addUsage(usage: Usage, name: string, bytes: number): void {
  usage.set(name, (usage.get(name) ?? 0) + bytes);
}

export function flashUsageOf(packed: PackedCart, places: SourceLines): Usage {
  const usage: Usage = new Map();
  let rest = packed.bytes.length;
  let file = "the library";
  for (const { bytes, wasmOffset } of packed.instructionSizes()) {
    // What the optimiser has made belongs to the instruction before it.
    if (wasmOffset !== undefined) file = fileOf(places.at(wasmOffset) ?? "the library");
    addUsage(usage, file, bytes);
    rest -= bytes;
  }
  return usage.set("constants and the first contents of RAM", rest);
}

/** A line for each, the largest first. */
export function describeUsage(usage: Usage, advice?: SizeAdvice): string {
  const grouped: Usage = new Map();
  for (const [name, bytes] of usage) addUsage(grouped, advice?.headingOf(name) ?? name, bytes);
  const lines = [...grouped].sort(([, a], [, b]) => b - a);
  const others = lines.splice(MOST_LINES).reduce((sum, [, bytes]) => sum + bytes, 0);
  if (others) lines.push(["the rest", others]);
  return lines
    .map(([name, bytes]) => `${bytes.toLocaleString("en").padStart(9)}  ${name}`)
    .join("\n");
}
