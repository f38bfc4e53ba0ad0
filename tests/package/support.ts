import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, symlinkSync, utimesSync } from "node:fs";
import { delimiter, join } from "node:path";
import { run } from "../../scripts/c-tools/run-program.ts";
import { ROOT } from "../../compiler/paths.ts";
import { start } from "../support/command.ts";

/** A user's shell: without what `npm test` adds, which would lend the checkout's tools. */
export const SHELL = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_/.test(name))),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes("node_modules"))
    .join(delimiter),
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
};

/** A repository whose one commit is the checkout as it stands. It borrows the npm packages. */
export function copyCheckout(folder: string) {
  const files = run("git", ["ls-files", "-z", "-co", "--exclude-standard"], { cwd: ROOT });
  for (const file of files.split("\0")) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(folder, file));
  }
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
  for (const args of [["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]]) {
    run("git", [...author, ...args], { cwd: folder });
  }
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"));
  // Or it would look newer than the packages, which would be installed again.
  utimesSync(join(folder, "package-lock.json"), 1, 1);
}

/** An environment with Node, a shell and the given programs on its PATH, and nothing else. */
export function withOnly(folder: string, ...programs: string[]) {
  mkdirSync(folder);
  for (const name of ["node", "sh", ...programs]) {
    const places = SHELL.PATH.split(delimiter).map((place) => join(place, name));
    symlinkSync(places.find(existsSync), join(folder, name));
  }
  return { ...SHELL, PATH: folder };
}

/** Starts a server, and gives the address that it prints and a way to end it. */
export async function startServer(command: string, args: string[], options) {
  // In a group of its own, as npm does not pass a signal on to its script.
  const { child, printed } = start(command, args, { ...options, detached: true });
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on("data", () => {
      const found = /Play at (\S+) /.exec(printed.stdout);
      if (found) resolve(found[1]);
    });
    child.on("error", reject).on("exit", () => reject(new Error("The server ended.")));
  });
  const stop = () => Promise.all([once(child, "exit"), process.kill(-child.pid)]);
  return { url, stop, printed };
}
