// What Tetris adds to the compiler.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { PlugIn } from "../../../compiler/folder/plug-in.ts";
import { ROOT } from "../../../compiler/paths.ts";

/** By its path, which keeps it, and the AssemblyScript that it loads, out of the command's start. */
const TRANSFORM = pathToFileURL(join(ROOT, "sim/tetris/plug-in/table-transform.mjs")).href;

export const TETRIS_PLUG_IN: PlugIn = {
  keys: [],
  transform: async () => (await import(TRANSFORM)).default,
};
