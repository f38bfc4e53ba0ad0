// Images as files.
import { readFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import type { Board } from "../boards/board.ts";
import { BOARDS } from "../boards/index.ts";
import { intelHex } from "../compiler/link/intel-hex.ts";
import { ROOT } from "../compiler/paths.ts";
import { UserError } from "../compiler/user-error.ts";
import { buildCart, type CartChoice, prepareCart } from "./carts.ts";
import { concerning } from "./errors.ts";
import { replaceFile } from "./replace-file.ts";
import { firmwareFiles } from "../compiler/link/files.ts";
import type { BuiltImage } from "../compiler/link/image.ts";
import { describeImage } from "../compiler/link/sizes.ts";

/** wasm3's MIT notice, which must travel with every firmware image. */
const WASM3_NOTICE: string = join(ROOT, "firmware/wasm3/LICENSE.wasm3");

const FORMATS: Record<string, (image: BuiltImage) => Uint8Array | string> = {
  ".bin": ({ bin }) => bin,
  ".hex": ({ bin, board }) => intelHex(bin, board.memory.flashStart),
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

/** The image of the cart in a folder, Tetris by default. It writes nothing. */
export async function buildOneImage(
  board: Board,
  { cart, modes }: CartChoice,
): Promise<BuiltImage> {
  return (await prepareCart(cart, modes)).imageFor(board);
}

/** `rdc-tetris image`: writes one file, in the format that its name asks for, and describes it. */
export async function writeImageFile(
  file: string,
  board: Board,
  choice: CartChoice,
): Promise<string> {
  const format = formatOf(file);
  const image = await buildOneImage(board, choice);
  await concerning(file, () => replaceFile(file, format(image)));
  return describeImage(file, image);
}
