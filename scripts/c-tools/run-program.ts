import { spawnSync } from "node:child_process";
import { basename } from "node:path";
import { UserError } from "../../compiler/user-error.ts";
import { debianPackageOf } from "./system-packages.ts";

/** Runs a program to its end and gives its standard output. Arguments never meet a shell. */
export function run(
  tool: string,
  args: readonly string[],
  options: { cwd?: string; input?: string | Uint8Array; env?: NodeJS.ProcessEnv } = {},
): string {
  const result = spawnSync(tool, args, { ...options, encoding: "utf8", maxBuffer: 1 << 28 });
  if ((result.error as NodeJS.ErrnoException | undefined)?.code === "ENOENT") {
    const name = debianPackageOf(tool);
    const advice = name ? ` On Debian: sudo apt-get install ${name}` : "";
    throw new UserError(`${tool} is not installed, or not on the PATH.${advice}`);
  }
  if (result.error) throw result.error;
  if (result.status !== 0) {
    const failure = `${basename(tool)} failed with ${result.signal ?? `status ${result.status}`}`;
    throw new UserError(`${failure}:\n${result.stderr}${result.stdout}`.trimEnd());
  }
  return result.stdout;
}
