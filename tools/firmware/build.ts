// Images as files.
import { readFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { setFlagsFromString } from "node:v8";
import type { Board } from "../../boards/board.ts";
import { BOARDS } from "../../boards/index.ts";
import { intelHex } from "../../boards/intel-hex.ts";
import { UserError } from "../../sim/console/user-error.ts";
import { BUILD } from "../paths.ts";
import { WASM3_NOTICE } from "../port/index.ts";
import { replaceFile } from "../replace-file.ts";
import { firmwareFiles, type FirmwareFiles } from "./files.ts";
import { buildImage, type BuiltImage } from "./image.ts";
import { describeImage, type ImageSizes } from "./sizes.ts";

export type FirmwareImage = FirmwareFiles & ImageSizes;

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

/** Writes every format, with wasm3's notice, into the board's folder. */
export function writeImage(image: BuiltImage, outDir: string = BUILD): FirmwareImage {
  const files = firmwareFiles(image.board, outDir);
  for (const file of [files.elf, files.bin, files.hex]) replaceFile(file, formatOf(file)(image));
  replaceFile(join(files.folder, basename(WASM3_NOTICE)), readFileSync(WASM3_NOTICE));
  return { ...image, ...files };
}

/** For a process that builds once and ends, V8's optimiser costs more CPU than it saves. */
export function expectOneBuild(): void {
  setFlagsFromString("--no-turbofan");
}

// The compiler takes a second to load, which a mistyped option should not wait for.
const compiler = (): Promise<typeof import("../cart.ts")> => import("../cart.ts");

/** Builds the game and its images under build/. */
export async function buildGameFirmware(
  boards: readonly Board[] = BOARDS,
): Promise<FirmwareImage[]> {
  const { buildCart, compileCart } = await compiler();
  const cart = await compileCart();
  await buildCart(cart);
  return boards.map((board) => writeImage(buildImage(cart, board)));
}

/** `rdc-tetris image`: writes one file, in the format that its name asks for, and describes it. */
export async function writeImageFile(file: string, board: Board, dir?: string): Promise<string> {
  const format = formatOf(file);
  expectOneBuild();
  const { compileCart } = await compiler();
  const image = buildImage(await compileCart(dir), board);
  try {
    replaceFile(file, format(image));
  } catch (error) {
    throw new UserError(`${file} cannot be written (${(error as NodeJS.ErrnoException).code}).`);
  }
  return describeImage({ ...image, bin: file });
}
