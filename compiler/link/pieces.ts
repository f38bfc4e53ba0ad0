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

/** Takes the operations that a cart runs, and the C function of each import that it calls. */
export function takeCodeFor({ packed }: ChipCart, linker: Linker): void {
  for (const operation of packed.opcodes) linker.take(operation);
  for (const number of packed.imports)
    linker.take(`import_${lowerSnake(CONTRACT_IMPORTS[number].name)}`);
}

export function takePiecesFor(cart: ChipCart, linker: Linker): void {
  for (const [piece, isWanted] of Object.entries(WANTED_BY))
    if (isWanted(cart)) linker.takeHooksOf(piece);
}
