// Where an image's flash and RAM went.
import type { Board } from "../../boards/board.ts";
import { imageBytesOf } from "../../boards/memory.ts";

export interface ImagePart {
  name: string;
  /** The core is in every image. The rest of the console is there because a cart uses it. */
  kind: "core" | "interpreter" | "piece" | "cart";
  flashBytes: number;
  /** Carts take turns in the same RAM, so only the largest counts towards the total. */
  ramBytes: number;
}

export interface ImageSizes {
  board: Board;
  flashBytes: number;
  /** The console's RAM and the cart's. Only a run can measure the C stack. */
  staticRamBytes: number;
  parts: ImagePart[];
}

const figure = (bytes: number): string => bytes.toLocaleString("en");

export function describeParts(parts: readonly ImagePart[]): string {
  const rows = parts.map(({ name, kind, flashBytes, ramBytes }) => [
    kind === "cart" ? `cart ${name}` : name,
    figure(flashBytes),
    figure(ramBytes),
  ]);
  return [["part", "flash", "RAM"], ...rows]
    .map(([name, flash, ram]) => `  ${flash.padStart(7)} ${ram.padStart(7)}  ${name}`)
    .join("\n");
}

export function describeImage(title: string, image: ImageSizes): string {
  const { board, flashBytes, staticRamBytes } = image;
  const share = (used: number, room: number): string => `${figure(used)} of ${figure(room)} bytes`;
  return [
    title,
    `  flash  ${share(flashBytes, imageBytesOf(board.memory))}`,
    `  RAM    ${share(staticRamBytes, board.memory.ramBytes)}, before the stack`,
  ].join("\n");
}
