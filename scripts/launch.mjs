// `node scripts/launch.mjs FILE ARGS...` runs a command that is written in TypeScript. It bundles it
// first, because under a loader such as tsx the cart's compiler takes twice the CPU.
import "./ensure-packages.mjs";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { restartForOneBuild } from "../cli/one-build.mjs";

// The flags are for one build. `npm start` is a server, and keeps V8's defaults.
if (process.argv[2] !== "scripts/start.ts") await restartForOneBuild();
const { bundleCommand } = await import("./bundle-command.mjs");
const [entry] = process.argv.splice(2, 1);
const bundled = `build/${entry.replace(/\W/g, "-")}.js`;
await bundleCommand(entry, bundled);
await import(pathToFileURL(bundled).href);
