import type { Board } from "../../boards/board.ts";
import { codeBytesOf } from "../../boards/memory.ts";

export interface ImageSizes {
  board: Board;
  flashBytes: number;
  /** The console's RAM and the cart's. Only a run can measure the C stack. */
  staticRamBytes: number;
}

export function describeImage(title: string, image: ImageSizes): string {
  const { board, flashBytes, staticRamBytes } = image;
  const share = (used: number, room: number): string =>
    `${used.toLocaleString("en")} of ${room.toLocaleString("en")} bytes`;
  return [
    title,
    `  flash  ${share(flashBytes, codeBytesOf(board.memory))}`,
    `  RAM    ${share(staticRamBytes, board.memory.ramBytes)}, before the stack`,
  ].join("\n");
}
