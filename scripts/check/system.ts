// Before `npm test`: installs the Debian packages that it lacks. Elsewhere, a test names what is missing.
import { spawnSync } from "node:child_process";
import { createInterface } from "node:readline/promises";
import { main } from "../../cli/errors.ts";
import { UserError } from "../../compiler/user-error.ts";
import { SYSTEM_PACKAGES } from "../c-tools/system-packages.ts";

function isInstalled(name: string): boolean {
  const query = spawnSync("dpkg-query", ["--show", "--showformat=${db:Status-Status}", name]);
  return query.stdout?.toString().startsWith("installed");
}

async function userAgrees(): Promise<boolean> {
  if (!process.stdin.isTTY || process.env.CI) return true;
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await terminal.question("Install them now with apt-get? [y/N] ");
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

function aptGet(...args: string[]): boolean {
  const command = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", ...args];
  const [tool, ...rest] = process.getuid?.() === 0 ? command : ["sudo", ...command];
  return spawnSync(tool, rest, { stdio: "inherit" }).status === 0;
}

await main(async () => {
  if (spawnSync("dpkg-query", ["--version"]).error) return;
  const missing = Object.keys(SYSTEM_PACKAGES).filter((name) => !isInstalled(name));
  if (!missing.length) return;

  console.log(`The tests need these system packages: ${missing.join(" ")}`);
  const installed =
    (await userAgrees()) &&
    aptGet("update") &&
    aptGet("install", "--yes", "--no-install-recommends", ...missing);
  if (!installed) {
    throw new UserError(`Install them, then try again: sudo apt-get install ${missing.join(" ")}`);
  }
});
