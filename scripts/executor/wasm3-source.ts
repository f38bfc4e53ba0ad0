import { readFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../compiler/user-error.ts";
import { ROOT } from "../../compiler/paths.ts";

/** wasm3's C source, as the dev dependency `wasm3` carries it. */
export const WASM3_SOURCE: string = join(ROOT, "node_modules", "wasm3", "cpp");

/** The port's own C. */
export const PORT_SOURCE: string = join(ROOT, "firmware", "wasm3");

export interface Patch {
  find: RegExp;
  replace: string;
  /** How many places it must change. */
  count: number;
}

/** One of wasm3's files with the patches applied. The file itself is left alone. */
export function readPatched(file: string, patches: Patch[]): string {
  let text = readFileSync(join(WASM3_SOURCE, file), "utf8");
  for (const { find, replace, count } of patches) {
    const found = text.match(find)?.length ?? 0;
    if (found !== count) {
      throw new UserError(
        `The patch ${find} no longer fits wasm3's ${file}: it matches ${found} places, not ${count}.`,
      );
    }
    text = text.replace(find, replace);
  }
  return text;
}
