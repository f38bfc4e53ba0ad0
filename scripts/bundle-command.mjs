import { renameSync } from "node:fs";
import process from "node:process";
import { build } from "esbuild";

/**
 * A command with all of the project that it imports, as one file that Node runs as it is.
 * @param {string} entry @param {string} file
 */
export async function bundleCommand(entry, file) {
  // The same command may be starting in another terminal.
  const draft = `${file}.${process.pid}`;
  await build({
    entryPoints: [entry],
    outfile: draft,
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node20",
    alias: { "rdc-tetris/console": "./assembly/console/contract.ts" },
    packages: "external",
    external: ["./commands.js"], // It is a bundle of its own, so that cli.js starts quickly.
  });
  renameSync(draft, file);
}
