// Installs the npm packages on a fresh clone, or when the lock file has changed. It runs before
// there is anything to run TypeScript with.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

/** @type {(file: string) => number} */
const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
  execSync("npm install --include=dev --ignore-scripts", { stdio: "inherit" });
}
