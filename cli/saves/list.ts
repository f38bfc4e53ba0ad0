import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { type Declared, readCartFile } from "../../compiler/folder/cart-file.ts";
import { ROOT } from "../../compiler/paths.ts";
import { TETRIS_SOURCE } from "../../sim/tetris/files.ts";
import { PAGE_BYTES, RECORD_OVERHEAD_BYTES, type Save } from "../../sim/board/journal.ts";
import { UserError } from "../../compiler/user-error.ts";
import { PLUG_INS } from "../carts.ts";

export const idOf = (cart: number): string => cart.toString(16).padStart(8, "0");

const bytesOf = ({ block }: Save): number => RECORD_OVERHEAD_BYTES + block.length;
const inside = (dir: string): string[] => readdirSync(dir).map((name) => join(dir, name));

/** A save holds only its cart's id. The names come from the carts that lie near. */
function namesById(): Map<number, string> {
  const here = process.cwd();
  const carts = [TETRIS_SOURCE, ...inside(join(ROOT, "examples")), here, ...inside(here)]
    .filter((folder) => existsSync(join(folder, "index.ts")))
    .flatMap((folder) => declaredIn(folder) ?? []);
  return new Map(carts.toReversed().map(({ id, name }) => [id, name]));
}

/** A mistake in some cart.json is no reason to keep the saves from their owner. */
function declaredIn(folder: string): Declared | undefined {
  try {
    return readCartFile(folder, PLUG_INS);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
}

/** The newest comes first. */
export function listOf(saves: readonly Save[]): string {
  if (!saves.length) return "No saves.";
  const names = namesById();
  const rows = saves.toReversed().map((save) => {
    const bytes = String(bytesOf(save)).padStart(5);
    return `${idOf(save.cart)}  ${bytes}  ${names.get(save.cart) ?? "?"}`;
  });
  const used = saves.reduce((sum, save) => sum + bytesOf(save), 0);
  return ["ID        Bytes  Cart", ...rows, `${used} of ${PAGE_BYTES} bytes are used.`].join("\n");
}
