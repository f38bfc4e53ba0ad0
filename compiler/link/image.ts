// A board's core + the pieces that its carts use + the carts = an image, with Node alone.
import type { Board } from "../../boards/board.ts";
import {
  hasFlashAfterSaves,
  imageBytesOf,
  savesEndOf,
  savesOffsetOf,
} from "../../boards/memory.ts";
import { PANEL_SETTINGS_OFFSET, panelSettingsOf } from "../../boards/picture-flags.ts";
import { UserError } from "../user-error.ts";
import { namesOf } from "./cart-names.ts";
import { catalogueFor } from "./catalogue.ts";
import { withChains } from "./chains.ts";
import {
  CHAIN_BUDGETS,
  type CartSource,
  type ChipCart,
  chipCartOf,
  largerChipHint,
} from "./chip-cart.ts";
import { consoleFolder } from "./files.ts";
import { aligned, type Linked, Linker } from "./linker.ts";
import { appendOperationTable } from "./operation-table.ts";
import { appendImportHandlers, takeCodeFor, takePiecesFor } from "./pieces.ts";
import { packFields, SIGNPOST, SIGNPOST_OFFSETS, SIGNPOST_VERSION } from "./probe-log.ts";
import type { ImagePart, ImageSizes } from "./sizes.ts";

/** The deepest calls are those of a cart that draws in its top-level code. */
export const MIN_STACK_BYTES = 896;
/** The probe's log gets the RAM that is left over, up to this. */
const MAX_RING_BYTES = 2048;
/** Of a `LinkedCart` in firmware/cart.h. */
const LINKED_CART_BYTES = 12;

/** `chainBytes` is the flash that each cart's chains were allowed. */
export type BuiltImage = ImageSizes & Linked & { chainBytes: number };

/** Several carts, and the cart that lists them at power-up. */
export interface Collection {
  carts: readonly CartSource[];
  launcher: CartSource;
}

export class ImageTooLarge extends UserError {
  constructor(
    message: string,
    readonly sizes: ImageSizes,
  ) {
    super(message);
  }
}

/** The first cart's symbols have plain names, and the others' end in `_2`, `_3` and so on. */
const numbered = (name: string, index: number): string =>
  index === 0 ? name : `${name}_${index + 1}`;
const ramBytesOf = ({ packed, memoryBytes, drawQueueBytes }: ChipCart): number =>
  packed.workBytes + memoryBytes + drawQueueBytes;
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** A cart is never split, so one that would run into the save pages goes after them. */
function appendCarts(linker: Linker, carts: ChipCart[], { memory }: Board): void {
  const tables = carts.map(({ packed }, index) =>
    appendOperationTable(linker, numbered("operation_table", index), packed.opcodes),
  );
  const list = new Uint32Array((carts.length * LINKED_CART_BYTES) / 4);
  const savesAt = memory.flashStart + savesOffsetOf(memory);
  const ends = [linker.flashEnd + list.byteLength, memory.flashStart + savesEndOf(memory)];
  const addresses = carts.map(({ bytes }) => {
    const side = Number(hasFlashAfterSaves(memory) && ends[0] + bytes.length > savesAt);
    ends[side] += bytes.length;
    return ends[side] - bytes.length;
  });
  list.set(
    carts.flatMap(({ contents }, index) => [addresses[index], tables[index], contents.setHash]),
  );
  linker.append("linked_carts", new Uint8Array(list.buffer));
  carts.forEach(({ bytes }, index) =>
    linker.append(numbered("cart_flash", index), bytes, addresses[index]),
  );
  linker.define(
    "image_end",
    Math.max(...carts.map(({ bytes }, index) => addresses[index] + bytes.length)),
  );
}

/** Gives the RAM that is taken, without the stack. */
function shareRam(linker: Linker, carts: ChipCart[], { memory }: Board): number {
  const largest = Math.max(...carts.map(ramBytesOf));
  // An image that finds itself on the smaller chip needs its stack to say so.
  const isStackFirst = hasFlashAfterSaves(memory);
  const ringAt = aligned(linker.ramEnd + (isStackFirst ? 0 : largest), 8);
  const spare =
    memory.ramStart + memory.ramBytes - ringAt - MIN_STACK_BYTES - (isStackFirst ? largest : 0);
  const ringBytes = Math.max(0, Math.min(spare, MAX_RING_BYTES)) & ~7;
  const stackLimit = ringAt + ringBytes;
  const ramAt = isStackFirst ? stackLimit + MIN_STACK_BYTES : linker.ramEnd;
  linker.define("probe_ring", ringAt, ringBytes);
  linker.define("probe_ring_bytes", ringBytes);
  linker.define("cart_ram", ramAt);
  linker.define("draw_queue_end", ramAt + largest);
  linker.define("stack_limit", stackLimit);
  linker.define("stack_top", isStackFirst ? ramAt : memory.ramStart + memory.ramBytes);
  carts.forEach(({ packed, memoryBytes }, index) => {
    linker.define(
      numbered("cart_globals", index),
      ramAt + packed.globalsAt,
      4 * packed.globalCount,
    );
    linker.define(numbered("cart_memory", index), ramAt + packed.workBytes, memoryBytes);
  });
  return linker.ramEnd + largest - memory.ramStart;
}

function writeSignpost(linker: Linker, { memory: { ramStart } }: Board): void {
  const placeOf = (name: string): number => linker.addressOf(name) - ramStart;
  const bytes = packFields(SIGNPOST, {
    controlAt: placeOf("probe_log"),
    stepsAt: placeOf("replay_steps"),
    ringAt: placeOf("probe_ring"),
    ringBytes: linker.addressOf("probe_ring_bytes"),
    cartRamAt: placeOf("cart_ram"),
    version: SIGNPOST_VERSION,
  });
  SIGNPOST_OFFSETS.forEach((offset, word) =>
    linker.patch(ramStart + offset, bytes.subarray(4 * word, 4 * word + 4)),
  );
}

function linkedParts(linker: Linker): ImagePart[] {
  const regions = (["flash", "data", "zeros", "kept"] as const).map((it) => linker.bytesIn(it));
  return [...new Set(regions.flatMap((region) => [...region.keys()]))].sort().map((name) => {
    const [flash, data, zeros, kept] = regions.map((region) => region.get(name) ?? 0);
    const kind = name === "interpreter" ? name : "piece";
    return {
      name: name.replaceAll("_", " "),
      kind,
      flashBytes: flash + data,
      ramBytes: data + zeros + kept,
    };
  });
}

/** The core's share is all that no other part has, padding included. */
function sizesOf(
  linker: Linker,
  sources: CartSource[],
  carts: ChipCart[],
  board: Board,
  staticRamBytes: number,
): ImageSizes {
  const { memory } = board;
  const linked = linkedParts(linker);
  const cartParts = carts.map((cart, index): ImagePart => {
    const flashBytes =
      cart.bytes.length + aligned(2 * cart.packed.opcodes.length) + LINKED_CART_BYTES;
    return {
      name: sources[index].name ?? `${index + 1}`,
      kind: "cart",
      flashBytes,
      ramBytes: ramBytesOf(cart),
    };
  });
  const afterSaves = linker.addressOf("image_end") - memory.flashStart - savesEndOf(memory);
  const flashBytes =
    linker.flashEnd -
    memory.flashStart +
    (hasFlashAfterSaves(memory) ? Math.max(0, afterSaves) : 0);
  const core: ImagePart = {
    name: "core",
    kind: "core",
    flashBytes: flashBytes - sum([...linked, ...cartParts].map((part) => part.flashBytes)),
    ramBytes: linker.ramEnd - memory.ramStart - sum(linked.map((part) => part.ramBytes)),
  };
  return { board, flashBytes, staticRamBytes, parts: [core, ...linked, ...cartParts] };
}

function checkFit(linker: Linker, sizes: ImageSizes, listed: readonly CartSource[]): void {
  const { board, flashBytes, staticRamBytes } = sizes;
  const { memory } = board;
  const refuse = (problem: string): never => {
    const [subject, remedy] =
      listed.length > 1 ? ["The carts need", "Leave one out, or take"] : ["The cart needs", "Take"];
    const message = `${subject} too much ${problem}. ${remedy} out some code or data.`;
    const canShrink = problem.startsWith("flash") && listed.some((it) => it.optimise !== "size");
    const hint = canShrink ? ' "optimise": "size" in cart.json gives up speed for some room.' : "";
    throw new ImageTooLarge(message + hint + largerChipHint(memory), sizes);
  };
  const room = imageBytesOf(memory);
  if (flashBytes > room)
    refuse(`flash: the image takes ${flashBytes} bytes, and ${board.name} has room for ${room}`);
  if (linker.flashEnd > memory.flashStart + savesOffsetOf(memory))
    refuse(`flash: the console must lie before the saves, in ${savesOffsetOf(memory)} bytes`);
  if (linker.addressOf("image_end") > memory.flashStart + memory.flashBytes)
    refuse(
      `flash: a cart must lie on one side of the saves, and ${memory.flashBytes - savesEndOf(memory)} bytes follow them`,
    );
  const ramRoom = memory.ramBytes - MIN_STACK_BYTES;
  if (staticRamBytes > ramRoom)
    refuse(`RAM: the image takes ${staticRamBytes} bytes, and there is room for ${ramRoom}`);
}

function link(
  contents: CartSource | Collection,
  board: Board,
  folder: string,
  chainBytes: number,
): BuiltImage {
  const isCollection = "launcher" in contents;
  const listed = isCollection ? contents.carts : [contents];
  const sources = [...listed, ...(isCollection ? [contents.launcher] : [])];
  const carts = sources.map((source) => chipCartOf(source, board.memory, chainBytes));
  // The launcher has finished before a drawing queue starts.
  if (isCollection) carts.push({ ...carts.pop()!, drawQueueBytes: 0 });
  const { core, objects } = catalogueFor(board, folder);
  const chains = carts.flatMap(({ packed }) => packed.chains);
  const linker = new Linker({ core, objects: withChains(objects, chains) });
  takeCodeFor(carts, linker);
  for (const cart of carts.slice(0, listed.length)) takePiecesFor(cart, linker);
  if (isCollection) linker.takeHooksOf("launcher");
  if (hasFlashAfterSaves(board.memory)) linker.takeHooksOf("chip_check");
  if (linker.bytesIn("data").size > 0) linker.takeHooksOf("piece_data");
  linker.place();
  appendImportHandlers(carts, linker);

  if (isCollection) linker.append("cart_names", namesOf(listed));
  appendCarts(linker, carts, board);
  const sizes = sizesOf(linker, sources, carts, board, shareRam(linker, carts, board));
  checkFit(linker, sizes, listed);
  linker.define("needed_flash_kb", board.memory.flashBytes / 1024);
  linker.patch(board.memory.ramStart + PANEL_SETTINGS_OFFSET, panelSettingsOf(board.panel));
  writeSignpost(linker, board);
  return { ...sizes, ...linker.finish(), chainBytes };
}

/** A UserError says what the chip cannot do. `folder` holds the board's core and pieces. */
export function buildImage(
  contents: CartSource | Collection,
  board: Board,
  folder: string = consoleFolder(board),
): BuiltImage {
  for (const chainBytes of CHAIN_BUDGETS.slice(0, -1)) {
    try {
      return link(contents, board, folder, chainBytes);
    } catch (error) {
      if (!(error instanceof ImageTooLarge)) throw error;
    }
  }
  return link(contents, board, folder, CHAIN_BUDGETS.at(-1)!);
}
