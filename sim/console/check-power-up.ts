// Refuses a cart that the chip could never start. That shows only once its top-level code has run.
import { MAX_BLOCK_BYTES } from "../../assembly/console/contract.ts";
import { CartHost } from "./host.ts";
import { CartTrap } from "./trap.ts";
import { refuse } from "../../compiler/problems.ts";
import type { PreparedCart } from "../../compiler/prepared-cart.ts";

const OUT_OF_MEMORY = /^(out of memory|Invalid length$)/;

export function checkPowerUp(cart: PreparedCart): void {
  const host = new CartHost(new WebAssembly.Module(cart.guarded()));
  checkBlockHasSize(cart, host);
  try {
    host.reset();
    checkBlock(cart, host);
  } catch (error) {
    const trap = host.explain(error);
    if (!(trap instanceof CartTrap)) throw trap;
    // Any other trap is for the hosts to show, with a picture and what was logged before it.
    if (!OUT_OF_MEMORY.test(trap.reason)) return;
    const { entry, staticBytes } = cart.compiled;
    refuse(
      trap.places[0] ?? entry,
      `The cart needs too much RAM: it is out of memory before its ` +
        `first step, with a heap of ${cart.info.memoryBytes - staticBytes} bytes. Make its arrays ` +
        "smaller, or of a smaller type such as u8.",
    );
  }
}

function checkBlockHasSize({ compiled }: PreparedCart, { exports }: CartHost): void {
  if (!exports.block || exports.blockBytes) return;
  refuse(
    compiled.declaredAt.get("block") ?? compiled.entry,
    `The cart exports block, but does not ` +
      "say how large the block is. Add this line, with your block's size in bytes in place of 4:\n" +
      "export function blockBytes(): i32 { return 4; }",
  );
}

function checkBlock({ compiled, info }: PreparedCart, { exports, blockBytes }: CartHost): void {
  if (blockBytes % 4 || blockBytes >>> 0 > MAX_BLOCK_BYTES) {
    refuse(
      compiled.declaredAt.get("blockBytes") ?? compiled.entry,
      `blockBytes gives ${blockBytes}, ` +
        `but it must be a multiple of 4, at most ${MAX_BLOCK_BYTES}.`,
    );
  }
  if (exports.block && (exports.block() >>> 0) + blockBytes > info.memoryBytes) {
    refuse(
      compiled.declaredAt.get("block") ?? compiled.entry,
      `the block's ${blockBytes} bytes end ` +
        `beyond the cart's memory. Take them from memory.data(${blockBytes}), or make ` +
        "blockBytes give their true number.",
    );
  }
}
