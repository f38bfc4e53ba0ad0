// Several carts in one image.
import { join } from "node:path";
import type { Board } from "../boards/board.ts";
import { compileCart } from "../compiler/index.ts";
import { buildImage, type BuiltImage, ImageTooLarge } from "../compiler/link/image.ts";
import { describeParts } from "../compiler/link/sizes.ts";
import { ROOT } from "../compiler/paths.ts";
import type { PreparedCart } from "../compiler/prepared-cart.ts";
import { UserError } from "../compiler/user-error.ts";
import { RECORD_OVERHEAD_BYTES } from "../sim/board/journal.ts";
import { CartHost } from "../sim/console/host.ts";
import { CartTrap } from "../sim/console/trap.ts";

const LAUNCHER = join(ROOT, "assembly/launcher");

function checkIds(carts: readonly PreparedCart[]): void {
  for (const [index, cart] of carts.entries()) {
    const { id, folder } = cart.compiled;
    const first = carts.find(({ compiled }) => compiled.id === id)!;
    if (carts.indexOf(first) === index) continue;
    if (first.compiled.folder === folder) throw new UserError(`${folder} is given twice.`);
    throw new UserError(
      `${first.compiled.folder} and ${folder} have the same id, so each would overwrite the ` +
        `other's save. Give one of them another "id" in its cart.json: any eight hex digits.`,
    );
  }
}

/** A cart that traps as it starts stores nothing. */
function blockBytesOf(cart: PreparedCart): number {
  const host = new CartHost(new WebAssembly.Module(cart.guarded()));
  try {
    host.reset();
    return host.exports.block ? host.blockBytes : 0;
  } catch (error) {
    if (host.explain(error) instanceof CartTrap) return 0;
    throw error;
  }
}

function checkSaves(carts: readonly PreparedCart[], { memory }: Board): void {
  const saves = carts
    .map((cart) => ({ name: cart.info.name, bytes: blockBytesOf(cart) }))
    .filter(({ bytes }) => bytes > 0);
  const total = saves.reduce((sum, { bytes }) => sum + bytes + RECORD_OVERHEAD_BYTES, 0);
  if (total <= memory.pageBytes) return;
  const blocks = saves.map(({ name, bytes }) => `${name} ${bytes}`).join(", ");
  throw new UserError(
    `The carts' saves do not fit together: they take ${total} bytes, and there is room for ` +
      `${memory.pageBytes}. Each takes ${RECORD_OVERHEAD_BYTES} more than its block (${blocks}). ` +
      "Leave a cart out, or make a block smaller.",
  );
}

/** One cart runs at power-up. Several are listed there. */
export async function imageOfCarts(
  carts: readonly PreparedCart[],
  board: Board,
): Promise<BuiltImage> {
  if (carts.length === 1) return carts[0].imageFor(board);
  checkIds(carts);
  checkSaves(carts, board);
  // It paints no cells.
  const launcher = { ...(await compileCart(LAUNCHER)), patterns: [] };
  try {
    return buildImage({ carts: carts.map(({ compiled }) => compiled), launcher }, board);
  } catch (error) {
    if (!(error instanceof ImageTooLarge)) throw error;
    throw new UserError(`${error.message}\n\n${describeParts(error.sizes.parts)}`);
  }
}
