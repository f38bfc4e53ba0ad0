// Why a cart stopped, and where.
import { type CartInfo, Cause } from "../../compiler/cart-info.ts";
import { UserError } from "../../compiler/user-error.ts";

export { Cause };

/** What an import throws to stop its cart. */
export class Stop extends Error {}

/** A cart has stopped for good, as it would on the chip. */
export class CartTrap extends UserError {
  /** The places are like `index.ts:95`: first where it stopped, and then the callers. */
  constructor(
    readonly reason: string,
    readonly places: readonly string[],
    /** The step of the game in which it stopped, or after which it was drawing. */
    readonly step?: number,
  ) {
    const [place = "The cart stopped", ...callers] = places;
    const trail = [...new Set(callers)].map((caller) => `\n  called from ${caller}`);
    const time = step ? `\n  after ${step / 1000} s` : "";
    super(`${place}: ${reason}${trail.join("")}${time}`);
  }

  inStep(step: number): CartTrap {
    return new CartTrap(this.reason, this.places, step);
  }
}

/** Each browser has its own words, and the chip has short ones. */
const ENGINE_CAUSES: [RegExp, Cause][] = [
  [/null|signature|\btable|indirect|no such function/i, Cause.Call],
  [/stack/i, Cause.Stack],
  [/out of bounds/i, Cause.Memory],
  [/by zero/i, Cause.Division],
  [/overflow|unrepresentable/i, Cause.Overflow],
  [/unreachable/i, Cause.Unreachable],
];

export function causeNamed(engineWords: string): string {
  const known = ENGINE_CAUSES.find(([words]) => words.test(engineWords))?.[1];
  // The chip writes a number without its sign.
  return known ?? engineWords.replace(/\d+$/, (number) => `${Number(number) | 0}`);
}

function causeOf(error: Error): string | undefined {
  if (error instanceof Stop) return error.message;
  if (/call stack|too much recursion/i.test(error.message)) return Cause.Stack;
  return error instanceof WebAssembly.RuntimeError ? causeNamed(error.message) : undefined;
}

/** A CartTrap for an error that came out of a cart. Any other error comes back as it is. */
export function explainTrap(error: unknown, { placeAt, causeAt }: CartInfo): unknown {
  const cause = error instanceof Error && !(error instanceof CartTrap) && causeOf(error);
  if (!cause) return error;
  const frames = error.stack?.matchAll(/wasm-function\[\d+\]:(0x[0-9a-f]+)/g) ?? [];
  const offsets = [...frames].map(([, offset]) => Number(offset));
  const places = offsets.flatMap((offset) => placeAt?.[offset] ?? []);
  return new CartTrap(causeAt?.[offsets[0]] ?? cause, places);
}
