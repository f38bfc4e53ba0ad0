// A cart as the chip takes it. It is the same for every board with as much RAM.
import { CONTRACT_VERSION } from "../../assembly/console/contract.ts";
import type { Art } from "../../assembly/console/art/art.ts";
import { toRgb565 } from "../../assembly/console/art/palette.ts";
import type { MemoryMap } from "../../boards/board.ts";
import { CHIPS } from "../../boards/chips.ts";
import type { StopMessage } from "../cart-info.ts";
import { UserError } from "../user-error.ts";
import { CONTRACT_EXPORTS, CONTRACT_IMPORTS } from "../contract-functions.ts";
import { type Host, type PackedCart, packLowered, prepare } from "../pack-cart.ts";
import type { Lowered } from "../pack/index.ts";
import { leftmostHighest } from "../headers/art-header.ts";
import { readWasm } from "../wasm/reader.ts";
import { type CartContents, writeCart } from "./cart-header.ts";
import { drawQueueBytesOf, wantsDrawQueue } from "./draw-queue.ts";
import { spriteBytes } from "./sprite-bytes.ts";

/** The RAM that is set aside for the core, its pieces and the C stack, on any board. */
const CONSOLE_RAM_BYTES = 3200;
export const PROBE_RING_SHARE_BYTES = 256;

/** The flash that a cart's chains may take. An image has the first with which it fits. */
export const CHAIN_BUDGETS = [3072, 1024, 0];

export type ChipMemory = Pick<MemoryMap, "ramBytes">;

/** For a cart's memory, globals and Wasm stack. */
export const cartRamBytesOf = ({ ramBytes }: ChipMemory): number => ramBytes - CONSOLE_RAM_BYTES;

/** A sentence to end a refusal with, unless the chip is the larger one already. */
export const largerChipHint = ({ ramBytes }: ChipMemory): string =>
  ramBytes < CHIPS.c8.ramBytes
    ? " If the board's chip is a C8, --chip c8 gives twice the room."
    : "";

export interface CartSource extends Art {
  name?: string;
  wasm: Uint8Array;
  id: number;
  /** The memory that its data takes. */
  staticBytes: number;
  /** A cart with a heap gets all the RAM that is left. */
  hasHeap: boolean;
  stopMessage?: StopMessage;
  /** Speed by default. */
  optimise?: "speed" | "balance" | "size";
}

export interface ChipCart {
  /** All that lies in flash, and what that was written from. */
  bytes: Uint8Array;
  contents: CartContents;
  /** The log quotes it, to tell one build from another. */
  crc: number;
  /** The size of its memory, on the chip and so in the simulator. */
  memoryBytes: number;
  /** The RAM that follows it, for drawing commands. */
  drawQueueBytes: number;
  packed: PackedCart;
}

/** Received bytes fill the console's RAM, so the probe's ring then needs some of what the cart has free. */
function leftToProbe(wasm: Uint8Array, freeBytes: number): number {
  const receives = readWasm(wasm).exports.some(({ name }) => name === "receive");
  return receives && freeBytes >= 4 * PROBE_RING_SHARE_BYTES ? PROBE_RING_SHARE_BYTES : 0;
}

/** Shares out the RAM that the executor leaves. */
function ramOf(
  { wasm, optimise, staticBytes, hasHeap }: CartSource,
  chip: ChipMemory,
  workBytes: number,
): Pick<ChipCart, "memoryBytes" | "drawQueueBytes"> {
  const room = cartRamBytesOf(chip) - workBytes;
  if (staticBytes <= room) {
    const free = room - staticBytes - leftToProbe(wasm, room - staticBytes);
    const drawQueueBytes = wantsDrawQueue(wasm, optimise === "size")
      ? drawQueueBytesOf(free, hasHeap)
      : 0;
    return { memoryBytes: staticBytes + (hasHeap ? free - drawQueueBytes : 0), drawQueueBytes };
  }
  throw new UserError(
    `The cart needs too much RAM: its data takes ${staticBytes} bytes, and there is room for ` +
      `${room}. Make its arrays smaller, or its strings shorter.${largerChipHint(chip)}`,
  );
}

function lower(source: CartSource): Lowered {
  const host: Host = {
    exports: CONTRACT_EXPORTS.map(({ name }) => name),
    imports: CONTRACT_IMPORTS.map(({ module, name, parameters, result }) => ({
      module,
      name,
      parameters: parameters.length,
      returnsValue: result === "value",
    })),
    memoryBytes: source.staticBytes,
  };
  return prepare(source.wasm, host, (source.optimise ?? "speed") === "speed");
}

function withHeader(source: CartSource, chip: ChipMemory, packed: PackedCart): ChipCart {
  const lacking = CONTRACT_EXPORTS.find(({ name, optional }) => !optional && !packed.entries[name]);
  if (lacking) throw new UserError(`The cart must export a function \`${lacking.name}\`.`);

  const { memoryBytes, drawQueueBytes } = ramOf(source, chip, packed.workBytes);
  const contents: CartContents = {
    contractVersion: CONTRACT_VERSION,
    setHash: packed.setHash,
    id: source.id,
    workBytes: packed.workBytes,
    memoryBytes,
    receiveAnswers: Number(packed.exports.some((it) => it.name === "receive" && it.returnsValue)),
    entries: CONTRACT_EXPORTS.map(({ name }) => packed.entries[name] ?? 0),
    palette: source.palette.map(toRgb565),
    patterns: source.patterns.map((rows) => rows.map(leftmostHighest)),
    sprites: source.sprites?.map(spriteBytes),
    stopMessage: source.stopMessage,
    packed: packed.bytes,
  };
  return { ...writeCart(contents), contents, memoryBytes, drawQueueBytes, packed };
}

/** Each cart's code, and what that has been packed to for each room. */
const packedBefore = new WeakMap<CartSource, { lowered: Lowered; byRoom: Map<string, ChipCart> }>();

/** A UserError says what the chip cannot do. */
export function chipCartOf(
  source: CartSource,
  chip: ChipMemory = CHIPS.c6,
  chainBudget = CHAIN_BUDGETS[0],
): ChipCart {
  const { optimise = "speed" } = source;
  const chainBytes = { speed: chainBudget, balance: undefined, size: 0 }[optimise];
  const key = `${chip.ramBytes} ${chainBytes}`;
  const known = packedBefore.get(source)?.byRoom.get(key);
  if (known) return known;

  // Recursion takes what a heap would. Data that no chip could hold is refused here, before the
  // port meets a limit of its own.
  const besideQueue = ramOf({ ...source, hasHeap: true }, chip, 0).memoryBytes;
  const ramBytes = source.hasHeap ? undefined : besideQueue;
  if (!packedBefore.has(source))
    packedBefore.set(source, { lowered: lower(source), byRoom: new Map() });
  const { lowered, byRoom } = packedBefore.get(source)!;
  const cart = withHeader(source, chip, packLowered(lowered, { chainBytes, ramBytes }));
  byRoom.set(key, cart);
  return cart;
}
