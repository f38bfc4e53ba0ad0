import {
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import type { Board } from "../../boards/board.ts";
import { BOARDS } from "../../boards/index.ts";
import { CART_MEMORY_BYTES } from "../../sim/cart.ts";
import { run } from "../exec.ts";
import { BUILD, NAMED_CART_WASM, ROOT } from "../paths.ts";
import { checkTailCalls, generatePort } from "../port/index.ts";
import { CART_EXPORTS, trainingSession } from "../tetris/sessions.ts";
import { type Port, type PortOptions, WASM3_NOTICE } from "../port/index.ts";
import { firmwareFiles } from "./files.ts";
import { generatedFiles } from "./headers.ts";
import { type FirmwareImage, measureImage } from "./sizes.ts";

export interface FirmwareOptions {
  wasm: Uint8Array;
  training?: PortOptions["training"];
  boards?: readonly Board[];
  /** Gets a folder for each board, and one for the cart as C. */
  outDir?: string;
}

const FIRMWARE = join(ROOT, "firmware");
const CMSIS = join(ROOT, "node_modules/@xpack-3rd-party/arm-cmsis-core/CMSIS/Core/Include");
const GCC = "arm-none-eabi-gcc";
const OBJCOPY = "arm-none-eabi-objcopy";

// prettier-ignore
const CFLAGS = [
  "-mcpu=cortex-m3", "-mthumb", "-std=gnu11", "-Os", "-g", "-flto",
  "-ffunction-sections", "-fdata-sections",
  "-Wall", "-Wextra", "-Wconversion", "-Werror",
];

function firmwareSources(): string[] {
  return [FIRMWARE, join(FIRMWARE, "drivers")].flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => name.endsWith(".c"))
      .sort()
      .map((name) => join(folder, name)),
  );
}

function compileCart({ sources, includeDirs, cflags }: Port, folder: string): string[] {
  return sources.map((source) => {
    const object = join(folder, `${basename(source, ".c")}.o`);
    const includes = includeDirs.map((dir) => `-I${dir}`);
    run(GCC, [...CFLAGS, ...cflags, ...includes, "-c", source, "-o", object]);
    return object;
  });
}

function link(board: Board, cartFolder: string, objects: string[], outDir: string): FirmwareImage {
  const files = firmwareFiles(board, outDir);
  const generated = join(files.folder, "generated");
  mkdirSync(generated, { recursive: true });
  for (const [name, text] of Object.entries(generatedFiles(board))) {
    writeFileSync(join(generated, name), text);
  }

  // An image gets its name only once it is whole and checked, so a bad one is never flashed.
  const draft = (file: string): string => `${file}.${process.pid}`;
  // prettier-ignore
  run(GCC, [
    ...CFLAGS, "-I", FIRMWARE, "-I", generated, "-I", cartFolder, "-isystem", CMSIS,
    ...firmwareSources(), ...objects,
    "-nostartfiles", "--specs=nano.specs", "-Wl,--gc-sections",
    "-L", generated, "-T", join(FIRMWARE, "firmware.ld"), "-o", draft(files.elf),
  ]);
  checkTailCalls(draft(files.elf));
  run(OBJCOPY, ["-O", "binary", draft(files.elf), draft(files.bin)]);
  run(OBJCOPY, ["-O", "ihex", draft(files.elf), draft(files.hex)]);
  for (const file of [files.elf, files.bin, files.hex]) renameSync(draft(file), file);
  copyFileSync(WASM3_NOTICE, join(files.folder, basename(WASM3_NOTICE)));
  return measureImage(board, files);
}

/** Builds an image around the cart for each board. A UserError carries the compiler's messages. */
export function buildFirmware({
  wasm,
  training,
  boards = BOARDS,
  outDir = BUILD,
}: FirmwareOptions): FirmwareImage[] {
  // Say that the compiler is missing before spending time on the cart.
  run(GCC, ["--version"]);
  const cartFolder = join(outDir, "port");
  const port = generatePort({
    wasm,
    exports: CART_EXPORTS,
    memoryBytes: CART_MEMORY_BYTES,
    outDir: cartFolder,
    training,
  });
  const objects = compileCart(port, cartFolder);
  return boards.map((board) => link(board, cartFolder, objects, outDir));
}

/** Builds the cart and its images under build/, tuned for the code that play runs most. */
export async function buildGameFirmware(
  boards: readonly Board[] = BOARDS,
): Promise<FirmwareImage[]> {
  // The compiler takes seconds to load, which a mistyped option should not wait for.
  const { buildCart } = await import("../cart.ts");
  await buildCart();
  // The names change no byte of an image, but let the port say which function it refuses.
  const wasm = readFileSync(NAMED_CART_WASM);
  return buildFirmware({ wasm, training: trainingSession(wasm), boards });
}
