// What pulls each optional piece of the console into an image. A piece is a file in firmware/pieces/.
import { CONTRACT_IMPORTS } from "../contract-functions.ts";
import { lowerSnake } from "../headers/c-text.ts";
import type { ChipCart } from "./chip-cart.ts";
import type { Linker } from "./linker.ts";

const exporting =
  (name: string) =>
  ({ packed }: ChipCart): boolean =>
    name in packed.entries;

/** By the file's name. If any cart wants a piece, the image has all of its OPTIONAL functions. */
const WANTED_BY: Record<string, (cart: ChipCart) => boolean> = {
  receive: exporting("receive"),
  sticks: exporting("sticks"),
  stop_message: ({ contents }) => contents.stopMessage !== undefined,
};

const handlerOf = (number: number): string => `import_${lowerSnake(CONTRACT_IMPORTS[number].name)}`;

/** Takes the operations that a cart runs, and the C function of each import that it calls. */
export function takeCodeFor({ packed }: ChipCart, linker: Linker): void {
  for (const operation of packed.opcodes) linker.take(operation);
  for (const number of packed.imports) linker.take(handlerOf(number));
}

/** The table in which an import's number finds its function. It ends at the last that a cart calls. */
export function appendImportHandlers(carts: readonly ChipCart[], linker: Linker): void {
  const numbers = carts.flatMap(({ packed }) => packed.imports);
  const table = Buffer.alloc(4 * (Math.max(-1, ...numbers) + 1));
  for (const number of numbers)
    table.writeUInt32LE(linker.addressOf(handlerOf(number)), 4 * number);
  linker.append("import_handlers", table);
}

export function takePiecesFor(cart: ChipCart, linker: Linker): void {
  for (const [piece, isWanted] of Object.entries(WANTED_BY))
    if (isWanted(cart)) linker.takeHooksOf(piece);
}
