// Console + cart = image, with Node alone.
import { existsSync, readFileSync } from "node:fs";
import { relative } from "node:path";
import type { Board } from "../../boards/board.ts";
import { withPictureFlags } from "../../boards/picture-flags.ts";
import { codeBytesOf } from "../../boards/memory.ts";
import { UserError } from "../user-error.ts";
import { type CartSource, chipCartOf } from "./chip-cart.ts";
import { ImageElf } from "./elf.ts";
import { consoleFile } from "./files.ts";
import { descriptionHash } from "../headers/index.ts";
import type { ImageSizes } from "./sizes.ts";

export interface BuiltImage extends ImageSizes {
  bin: Uint8Array;
  /** The same bytes, with symbols for the console and for the cart's memory and globals. */
  elf: Uint8Array;
}

function consoleFor(board: Board, file: string): ImageElf {
  const wanted = descriptionHash(board);
  const elf = existsSync(file) ? new ImageElf(readFileSync(file)) : undefined;
  if (elf?.symbols.address("description_hash") === wanted) return elf;
  throw new UserError(
    `${relative(process.cwd(), file)} ${elf ? "is out of date" : "is missing"}: the board, the ` +
      "contract or the set of operations has changed. Run `npm run console`, which needs C compilers.",
  );
}

/** A UserError says what the chip cannot do, or by how much the cart is too large. */
export function buildImage(
  source: CartSource,
  board: Board,
  consoleElf: string = consoleFile(board),
): BuiltImage {
  const elf = consoleFor(board, consoleElf);
  const { bytes, memoryBytes, packed } = chipCartOf(source);
  const [cartAt, ramAt] = ["cart_flash", "cart_ram"].map((name) => elf.symbols.address(name));
  const room = board.memory.flashStart + codeBytesOf(board.memory) - cartAt;
  if (bytes.length > room) {
    throw new UserError(
      `The cart needs too much flash: it takes ${bytes.length} bytes, and ${board.name} has room ` +
        `for ${room}. Take out some code or data.`,
    );
  }

  const memoryAt = ramAt + packed.workBytes;
  const ramEnd = memoryAt + memoryBytes;
  elf.setLastSegment(bytes);
  elf.moveSymbol("cart_flash", { address: cartAt, size: bytes.length });
  elf.moveSymbol("cart_globals", {
    address: ramAt + packed.globalsAt,
    size: 4 * packed.globalCount,
  });
  elf.moveSymbol("cart_memory", { address: memoryAt, size: memoryBytes });
  elf.moveSymbol("stack_limit", { address: ramEnd, size: 0 });
  const [first] = elf.segments;
  first.set(withPictureFlags(first, board, {}));
  const bin = Buffer.concat(elf.segments);
  const staticRamBytes = ramEnd - board.memory.ramStart;
  return { board, bin, elf: elf.bytes, flashBytes: bin.length, staticRamBytes };
}
