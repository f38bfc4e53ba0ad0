// `rdc-tetris flash` and `npm run flash`.
import { withChip } from "../../boards/chips.ts";
import { findBoard } from "../../boards/index.ts";
import { imageOfCarts } from "../collection.ts";
import { prepareCarts } from "../image.ts";
import { Monitor } from "../monitor/index.ts";
import { flashImage } from "./flash-image.ts";
import type { FlashOptions } from "./options.ts";

export async function flashCarts(options: FlashOptions & { board: string }): Promise<void> {
  const board = withChip(findBoard(options.board), options.chip ?? "c6");
  const carts = await prepareCarts(board, options);
  // A mistyped variable is refused before the board is touched.
  const monitor = options.monitor ? new Monitor(board, carts, options) : undefined;
  await flashImage(await imageOfCarts(carts, board), options);
  await monitor?.run();
}
