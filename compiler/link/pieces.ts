// What pulls each optional piece of the console into an image. A piece is a file in firmware/pieces/.
import { CONTRACT_IMPORTS } from "../contract-functions.ts";
import { lowerSnake } from "../headers/c-text.ts";
import type { ChipCart } from "./chip-cart.ts";
import { PAINTING_MODULE } from "./draw-queue.ts";
import type { Linker } from "./linker.ts";

const exporting =
  (name: string) =>
  ({ packed }: ChipCart): boolean =>
    name in packed.entries;

const hasDrawQueue = ({ drawQueueBytes }: ChipCart): boolean => drawQueueBytes > 0;

/** By the file's name. If any cart wants a piece, the image has all of its OPTIONAL functions. */
const WANTED_BY: Record<string, (cart: ChipCart) => boolean> = {
  draw_queue: hasDrawQueue,
  receive: exporting("receive"),
  sticks: exporting("sticks"),
  stop_message: ({ contents }) => contents.stopMessage !== undefined,
};

/** An import that paints has a second function, for the carts that may get a drawing queue. */
function handlerOf(number: number, carts: readonly ChipCart[]): string {
  const { module, name } = CONTRACT_IMPORTS[number];
  const mayQueueIt = (cart: ChipCart): boolean =>
    !exporting("drawSlice")(cart) && cart.packed.imports.includes(number);
  const isQueued = module === PAINTING_MODULE && carts.some(hasDrawQueue) && carts.some(mayQueueIt);
  return `${isQueued ? "queued" : "import"}_${lowerSnake(name)}`;
}

/** Takes the operations that the carts run, and the C function of each import that they call. */
export function takeCodeFor(carts: readonly ChipCart[], linker: Linker): void {
  for (const { packed } of carts) {
    for (const operation of packed.opcodes) linker.take(operation);
    for (const number of packed.imports) linker.take(handlerOf(number, carts));
  }
}

/** The table in which an import's number finds its function. It ends at the last that a cart calls. */
export function appendImportHandlers(carts: readonly ChipCart[], linker: Linker): void {
  const numbers = carts.flatMap(({ packed }) => packed.imports);
  const table = Buffer.alloc(4 * (Math.max(-1, ...numbers) + 1));
  for (const number of numbers)
    table.writeUInt32LE(linker.addressOf(handlerOf(number, carts)), 4 * number);
  linker.append("import_handlers", table);
}

export function takePiecesFor(cart: ChipCart, linker: Linker): void {
  for (const [piece, isWanted] of Object.entries(WANTED_BY))
    if (isWanted(cart)) linker.takeHooksOf(piece);
}
