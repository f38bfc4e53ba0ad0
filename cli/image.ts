// Images as files.
import { readFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import type { Board } from "../boards/board.ts";
import { type ChipName, withChip } from "../boards/chips.ts";
import { savesOffsetOf } from "../boards/memory.ts";
import { CART_FILE } from "../compiler/folder/cart-file.ts";
import { jsonIn } from "../compiler/folder/json-file.ts";
import { TETRIS_SOURCE } from "../sim/tetris/files.ts";
import { BOARDS } from "../boards/index.ts";
import { intelHex } from "../compiler/link/intel-hex.ts";
import { ROOT } from "../compiler/paths.ts";
import type { PreparedCart } from "../compiler/prepared-cart.ts";
import { UserError } from "../compiler/user-error.ts";
import { buildCart, prepareCart } from "./carts.ts";
import { imageOfCarts } from "./collection.ts";
import { concerning } from "./errors.ts";
import { replaceFile } from "./replace-file.ts";
import { firmwareFiles } from "../compiler/link/files.ts";
import type { BuiltImage } from "../compiler/link/image.ts";
import { describeImage, describeParts } from "../compiler/link/sizes.ts";

/** wasm3's MIT notice, which must travel with every firmware image. */
const WASM3_NOTICE: string = join(ROOT, "firmware/wasm3/LICENSE.wasm3");

/** What `--cart`, `--modes` and `--chip` ask for. */
export interface ImageChoice {
  /** The carts' folders. */
  cart?: string[];
  modes?: string[];
  chip?: ChipName;
}

function binOf({ bin, board }: BuiltImage): Uint8Array {
  if (bin.length <= savesOffsetOf(board.memory)) return bin;
  throw new UserError(
    "this image lies on both sides of the saves, and a .bin would erase them. Write a .hex.",
  );
}

const FORMATS: Record<string, (image: BuiltImage) => Uint8Array | string> = {
  ".bin": binOf,
  ".hex": ({ bin, board }) => intelHex(bin, board.memory),
  ".elf": ({ elf }) => elf,
};

function formatOf(file: string): (typeof FORMATS)[string] {
  const format = FORMATS[extname(file).toLowerCase()];
  if (format) return format;
  throw new UserError(
    `${file}: an image's name must end in ${Object.keys(FORMATS).join(", or ")}.`,
  );
}

/** Writes every format, with wasm3's notice, into the board's folder under build/. */
export function writeImage(image: BuiltImage): void {
  const files = firmwareFiles(image.board);
  for (const file of [files.elf, files.bin, files.hex]) replaceFile(file, formatOf(file)(image));
  replaceFile(join(files.folder, basename(WASM3_NOTICE)), readFileSync(WASM3_NOTICE));
}

/** Builds the game and its images under build/. */
export async function buildGameFirmware(
  boards: readonly Board[] = BOARDS,
  modes?: string[],
): Promise<BuiltImage[]> {
  const cart = await buildCart(modes);
  const images = boards.map((board) => cart.imageFor(board));
  images.forEach(writeImage);
  return images;
}

function hasModes(dir: string): boolean {
  const { plugIns } = jsonIn(dir, CART_FILE);
  return Array.isArray(plugIns) && plugIns.includes("tetris");
}

/** The chosen carts, Tetris by default, for a board that has the chosen chip. */
export async function prepareCarts(
  board: Board,
  { cart: dirs = [TETRIS_SOURCE], modes }: ImageChoice,
): Promise<PreparedCart[]> {
  // If no cart has modes, the first one says so.
  const withModes = dirs.some(hasModes) ? dirs.filter(hasModes) : dirs;
  const carts = [];
  for (const dir of dirs) {
    carts.push(await prepareCart(dir, withModes.includes(dir) ? modes : undefined, board.memory));
  }
  return carts;
}

/** The image of the chosen carts. It writes nothing. */
export async function buildOneImage(plainBoard: Board, choice: ImageChoice): Promise<BuiltImage> {
  const board = withChip(plainBoard, choice.chip ?? "c6");
  return imageOfCarts(await prepareCarts(board, choice), board);
}

/** `rdc-tetris image`: writes one file, in the format that its name asks for, and describes it. */
export async function writeImageFile(
  file: string,
  board: Board,
  choice: ImageChoice,
): Promise<string> {
  const format = formatOf(file);
  const image = await buildOneImage(board, choice);
  await concerning(file, () => replaceFile(file, format(image)));
  return `${describeImage(file, image)}\n\n${describeParts(image.parts)}`;
}
