import { BLOCK_BYTES } from "../../assembly/console/contract.ts";
import { CartHost } from "../console/host.ts";
import { type Declarations, FIRST_DECLARATIONS } from "./declarations.ts";
import type { CartExports } from "./exports.ts";

/** One instance of tetris.wasm and its screen. It works in Node and in a browser. */
export class Cart extends CartHost<CartExports> {
  /** Its modes, settings and pieces, which in a changed copy are its own. */
  declared: Declarations = (this.info.declarations as Declarations) ?? FIRST_DECLARATIONS;

  /** The first release's game does not say. */
  override get blockBytes(): number {
    return this.exports.blockBytes?.() ?? BLOCK_BYTES;
  }

  /** Takes the settings, button map and records from a block of `save`, and keeps the game. */
  loadPreferences(block: Uint8Array): void {
    this.putBlock(block);
    this.exports.loadPreferences();
  }
}
