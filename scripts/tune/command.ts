// `npm run tune`: chooses the console's tuned operations again, from a profile of Tetris.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildCart } from "../../cli/carts.ts";
import { loadCart } from "../../cli/load-tetris.ts";
import { NAMED_CART_WASM } from "../../sim/tetris/files.ts";
import { ROOT } from "../../compiler/paths.ts";
import { tune } from "./index.ts";
import { hostFor, trainingSession } from "./tetris-sessions.ts";

const TUNED_FILE = join(ROOT, "compiler/operations/tuned.ts");

await buildCart();
const wasm = readFileSync(NAMED_CART_WASM);
const lines = tune(wasm, hostFor(wasm, loadCart().info.memoryBytes), trainingSession(wasm));
writeFileSync(
  TUNED_FILE,
  `// Written by \`npm run tune\`. docs/internals/wasm3-port.md explains the lines.
export const TUNED: readonly string[] = [
${lines.map((line) => `  "${line}",\n`).join("")}];
`,
);
console.log(`Chose ${lines.length} operations.`);
