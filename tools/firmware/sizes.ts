import { statSync } from "node:fs";
import { relative } from "node:path";
import type { Board } from "../../boards/board.ts";
import { run } from "../exec.ts";
import { codeBytesOf, type FirmwareFiles } from "./files.ts";

export interface FirmwareImage extends FirmwareFiles {
  board: Board;
  flashBytes: number;
  /** Data, code that runs from RAM, and the cart's memory. Only a run can measure the stack. */
  staticRamBytes: number;
}

export function measureImage(board: Board, files: FirmwareFiles): FirmwareImage {
  const symbols = run("arm-none-eabi-nm", [files.elf]);
  const stackLimit = parseInt(/^(\w+) \w stack_limit\b/m.exec(symbols)![1], 16);
  return {
    ...files,
    board,
    flashBytes: statSync(files.bin).size,
    staticRamBytes: stackLimit - board.memory.ramStart,
  };
}

export function describeImage({ board, bin, flashBytes, staticRamBytes }: FirmwareImage): string {
  const share = (used: number, room: number): string =>
    `${used.toLocaleString("en")} of ${room.toLocaleString("en")} bytes`;
  return [
    relative(process.cwd(), bin),
    `  flash  ${share(flashBytes, codeBytesOf(board.memory))}`,
    `  RAM    ${share(staticRamBytes, board.memory.ramBytes)}, before the stack`,
  ].join("\n");
}
