// Gives the compiler the console's library, and the console's runtime in place of its own.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CONSOLE_LIBRARY, LIBRARY_NAME } from "../paths.ts";

/** TypeScript's tools refuse a decorator on a function, so the console writes it as a comment. */
const INLINE = /^\/\/ @inline\b.*/gm;

/** `files` is the compiler's table of library files, by path. */
export function installLibrary(files: Record<string, string>): void {
  for (const path of readdirSync(CONSOLE_LIBRARY, { recursive: true, encoding: "utf8" })) {
    const name = /^([^.]+)\.ts$/.exec(path.replaceAll("\\", "/"))?.[1];
    if (!name) continue;
    const text = readFileSync(join(CONSOLE_LIBRARY, path), "utf8");
    files[`${LIBRARY_NAME}/${name}`] = text.replace(INLINE, "@inline");
  }
  // What a file at the library's top exports is global.
  files["console-runtime"] = files[`${LIBRARY_NAME}/runtime/globals`];
  files["rt/index-stub"] = "";
}
