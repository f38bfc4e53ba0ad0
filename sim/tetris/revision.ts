import { REVISION_AT } from "../../assembly/tetris/contract.ts";

const FORMAT_AT = 3;

/** The revision of the cart that wrote a block. A game recorded from it replays on that cart. */
export function revisionOf(block: Uint8Array): number {
  return block[FORMAT_AT] === 1 ? 1 : block[REVISION_AT];
}
