// What a cart compiles against: the console's library, and AssemblyScript's own fitted to the chip.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CONSOLE_LIBRARY, LIBRARY_NAME } from "../paths.ts";

const RUNTIME = `
export { __alloc, __realloc, __free, __new, __renew } from "${LIBRARY_NAME}/runtime/heap";
export { __link, __visit, __collect } from "${LIBRARY_NAME}/runtime/heap";
export { __digitsOf, __flipCase } from "${LIBRARY_NAME}/runtime/strings";
`;

/** By file. Most put a statement at the top of a function, which leaves the rest uncompiled. */
const EDITS: [file: string, find: RegExp, replacement: string][] = [
  ["util/number", /function utoa32\(.*\{/, "$& return __digitsOf(value, radix, false);"],
  ["util/number", /function itoa32\(.*\{/, "$& return __digitsOf(abs(value), radix, value < 0);"],
  ["util/sort", /if \(len <= INSERTION_SORT_THRESHOLD\)/, "if (true)"],
  ["string", /toUpperCase\(\): String \{/, "$& return __flipCase(changetype<string>(this), 0x61);"],
  ["string", /toLowerCase\(\): String \{/, "$& return __flipCase(changetype<string>(this), 0x41);"],
  ["string", /<u64>length \* count > \(1 << 28\)/, "(length && count > 0xffff)"],
  ["console", /binding\.(debug|info|warn|error)\(/g, "binding.log("],
  [
    "console",
    /binding\.assert\(.*\);/,
    'if (!condition) binding.log(message || "Assertion failed");',
  ],
  ["rt/index-stub", /import "\.\/stub";/, ""],
];

/** A `throw` stores its file's name in RAM, and the tools find the place without it. */
const THROW = /throw new \w+\((\w+|"[^"]*")\);/g;

let standard: Record<string, string> | undefined;

/** Changes the compiler's table of library files, which is how it can be given others. */
export function installLibrary(files: Record<string, string>): void {
  standard ??= { ...files };
  for (const [file, text] of Object.entries(standard)) {
    files[file] = text.replace(THROW, "{ abort($1); while (true) unreachable(); }");
  }
  for (const [file, find, replacement] of EDITS) {
    if (files[file].search(find) < 0) throw new Error(`AssemblyScript's ${file} has no ${find}.`);
    files[file] = files[file].replace(find, replacement);
  }

  // What a file at the library's top exports is global.
  files["console-runtime"] = RUNTIME;
  for (const path of readdirSync(CONSOLE_LIBRARY, { recursive: true, encoding: "utf8" })) {
    const name = /^([^.]+)\.ts$/.exec(path.replaceAll("\\", "/"))?.[1];
    if (name) files[`${LIBRARY_NAME}/${name}`] = readFileSync(join(CONSOLE_LIBRARY, path), "utf8");
  }
}
