import { relative } from "node:path";
import type { Board } from "../../boards/board.ts";
import { codeBytesOf } from "../../boards/memory.ts";

export interface ImageSizes {
  board: Board;
  flashBytes: number;
  /** The console's RAM and the cart's. Only a run can measure the C stack. */
  staticRamBytes: number;
}

/** `bin` is the file that the image was written to. */
export function describeImage(image: ImageSizes & { bin: string }): string {
  const { board, bin, flashBytes, staticRamBytes } = image;
  const share = (used: number, room: number): string =>
    `${used.toLocaleString("en")} of ${room.toLocaleString("en")} bytes`;
  return [
    relative(process.cwd(), bin),
    `  flash  ${share(flashBytes, codeBytesOf(board.memory))}`,
    `  RAM    ${share(staticRamBytes, board.memory.ramBytes)}, before the stack`,
  ].join("\n");
}
