import { join } from "node:path";
import type { Board } from "../../boards/board.ts";
import { BUILD, PREBUILT } from "../paths.ts";

export interface FirmwareFiles {
  folder: string;
  elf: string;
  bin: string;
  hex: string;
}

/** Where a board's image lies, whether or not it has been built. */
export function firmwareFiles(board: Board): FirmwareFiles {
  const folder = join(BUILD, board.name);
  return {
    folder,
    elf: join(folder, "firmware.elf"),
    bin: join(folder, "firmware.bin"),
    hex: join(folder, "firmware.hex"),
  };
}

export const CORE_FILE = "core.elf";

/** The operations, which serve every board. */
export const INTERPRETER_FOLDER: string = join(PREBUILT, "interpreter");

/** Holds a board's core and its pieces. */
export function consoleFolder(board: Board): string {
  return join(PREBUILT, board.name);
}
