import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import asc from "assemblyscript/asc";
import binaryen from "assemblyscript/binaryen";
import { UserError } from "../sim/console/user-error.ts";
import { BUILD, CART_WASM, ROOT } from "./paths.ts";

/** The same code as the cart, with the functions' names for profiles and error messages. */
export const NAMED_CART_WASM: string = join(BUILD, "tetris.names.wasm");

/** Compiles the cart and gives its bytes. A UserError carries the compiler's messages. */
export async function buildCart(): Promise<Uint8Array> {
  let named: Uint8Array = new Uint8Array();
  const { error, stderr } = await asc.main(["--baseDir", ROOT, "--debug", "--noColors"], {
    writeFile: (_, contents) => void (named = contents as Uint8Array),
  });
  if (error) throw new UserError(stderr.toString().trim() || error.message);

  const wasm = stripCart(named);
  mkdirSync(BUILD, { recursive: true });
  replaceFile(NAMED_CART_WASM, named);
  replaceFile(CART_WASM, wasm);
  return wasm;
}

/** The cart without its functions' names, and with whatever else `edit` does to it. */
export function stripCart(wasm: Uint8Array, edit?: (module: binaryen.Module) => void): Uint8Array {
  const module = binaryen.readBinary(wasm);
  module.setFeatures(binaryen.Features.BulkMemory | binaryen.Features.SignExt);
  edit?.(module);
  binaryen.setDebugInfo(false);
  const stripped = module.emitBinary();
  module.dispose();
  return stripped;
}

/** A running simulator may read the file at any moment, and must never find half of it. */
function replaceFile(file: string, contents: Uint8Array): void {
  const draft = `${file}.${process.pid}`;
  writeFileSync(draft, contents);
  renameSync(draft, file);
}
