#!/usr/bin/env node
// The command's first file loads little, because a build starts it twice.
import { restartForOneBuild } from "./one-build.mjs";

if (["image", "flash"].includes(process.argv[2])) await restartForOneBuild();
await import("./commands.js");
