// The first release's game, as a cart for today's consoles.
import { readFileSync } from "node:fs";
import type { Board } from "../../boards/board.ts";
import { DEFAULT_ART } from "../../assembly/console/art/art.ts";
import type { CartSource } from "../../compiler/link/chip-cart.ts";
import { buildImage, type BuiltImage } from "../../compiler/link/image.ts";
import { RELEASED_CART_WASM } from "../../sim/tetris/files.ts";
import { FUNCTION_KIND, I32, Op, readWasm, SectionId } from "../../compiler/wasm/reader.ts";
import { signed, sized, WasmWriter } from "../../compiler/wasm/writer.ts";
import { BLOCK_BYTES } from "../../assembly/console/contract.ts";

const FUNCTION_TYPE = 0x60;
const MEMORY_BYTES = 4320;

let source: CartSource | undefined;

/** A console needs this export, which came later. */
function withBlockBytes(bytes: Uint8Array): Uint8Array {
  const wasm = readWasm(bytes);
  const writer = new WasmWriter(wasm);
  const [parameters, results, locals] = [sized([]), sized([I32]), sized([])];
  const type = writer.append(SectionId.Type, [FUNCTION_TYPE, ...parameters, ...results]);
  writer.append(SectionId.Function, [type]);
  writer.append(SectionId.Code, sized([...locals, Op.Const, ...signed(BLOCK_BYTES), Op.End]));
  writer.export("blockBytes", FUNCTION_KIND, wasm.functions.length);
  return writer.bytes;
}

export function releasedImage(board: Board): BuiltImage {
  source ??= {
    ...DEFAULT_ART,
    wasm: withBlockBytes(readFileSync(RELEASED_CART_WASM)),
    id: 0,
    staticBytes: MEMORY_BYTES,
    hasHeap: false,
  };
  return buildImage(source, board);
}
