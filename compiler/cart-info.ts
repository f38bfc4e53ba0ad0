// What the build tells a host about a cart. It travels inside the Wasm, so a module is all one needs.
import { type Art, DEFAULT_ART } from "../assembly/console/art/art.ts";
import type { Variables } from "./variables.ts";

export const INFO_SECTION = "rdc-cart";

/** The exports that the build adds. No name in AssemblyScript has a space. */
export const GLOBAL_EXPORT = "global ";
export const INITIALISE_EXPORT = "initialise cart";

export type GlobalType = "i32" | "i64" | "f32" | "f64";

/** `word` is where the global lies among the others, on the chip and in a snapshot. */
export function globalExport(word: number, type: GlobalType): string {
  return `${GLOBAL_EXPORT}${word} ${type}`;
}

/** What a host sends to the serial port when the cart cannot. */
export interface StopMessage {
  bytes: number[];
  /** It is text that ends in a line feed, so a half-sent line must be ended before it. */
  isLine: boolean;
}

/** Why a cart stops, in the same words on every host. */
export enum Cause {
  Memory = "out of bounds memory access",
  Division = "integer divide by zero",
  Overflow = "integer overflow",
  Unreachable = "unreachable executed",
  Stack = "stack overflow",
  Call = "call of a null or mismatched function",
  Colour = "no such colour",
  Hang = "it hung: a loop or a recursion does not end in the second that the watchdog allows",
  Abort = "abort",
}

export interface CartInfo extends Art {
  name: string;
  /** Tells its saves from those of other carts. */
  id: number;
  /** How much memory it has on the chip. */
  memoryBytes: number;
  /** The RAM in which its drawing waits for the wire, if it has any. */
  drawQueueBytes?: number;
  stopMessage?: StopMessage;
  /** What its compiler plug-in has to tell its companion on the desktop. */
  declarations?: unknown;
  /** For `Watch`. Only the simulator's Wasm carries them. */
  variables?: Variables;
  /** Where its address 0 lies in the Wasm page. See compiler/guard/guard.ts. */
  memoryStart?: number;
  /** The source line of each instruction that can trap or call, by its offset in the module. */
  placeAt?: Record<number, string>;
  /** What a trap means at the offsets where the build has added a check. */
  causeAt?: Record<number, string>;
}

const UNDESCRIBED: CartInfo = { name: "cart", id: 0, memoryBytes: 0x10000, ...DEFAULT_ART };
const known = new WeakMap<WebAssembly.Module, CartInfo>();

export function infoOf(module: WebAssembly.Module): CartInfo {
  if (!known.has(module)) {
    const [section] = WebAssembly.Module.customSections(module, INFO_SECTION);
    known.set(module, section ? JSON.parse(new TextDecoder().decode(section)) : UNDESCRIBED);
  }
  return known.get(module)!;
}
