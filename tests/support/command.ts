// Commands for tests. If the test fails, its message tells how each of them ended.
import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { join } from "node:path";
import { onTestFailed } from "vitest";
import { ONE_BUILD_FLAGS } from "../../cli/one-build.mjs";
import { BUILD } from "../../compiler/paths.ts";

/** What to give Node to run the built command, with the flags that suit so short a run. */
export const RDC_TETRIS = [...ONE_BUILD_FLAGS, join(BUILD, "cli.js")];

const SHOWN_CHARACTERS = 4000;

function tellIfTestFails(words: string[], outcome: () => object) {
  onTestFailed(({ task }) => {
    const lines = Object.entries(outcome())
      .filter(([, value]) => value !== undefined && value !== null)
      .map(([name, value]) => `  ${name}: ${String(value).trimEnd().slice(-SHOWN_CHARACTERS)}`);
    task.result.errors[0].message += `\n\n$ ${words.join(" ")}\n${lines.join("\n")}`;
  });
}

/** Runs a command to its end, whatever its status. */
export function attempt(command: string, args: string[], options = {}) {
  const result = spawnSync(command, args, { ...options, encoding: "utf8" });
  const { status, signal, error, stderr, stdout } = result;
  tellIfTestFails([command, ...args], () => ({ status, signal, error, stderr, stdout }));
  return result;
}

/** Starts a command. `printed` grows as it runs. */
export function start(command: string, args: string[], options = {}) {
  const child: ChildProcess = spawn(command, args, options);
  const printed = { stderr: "", stdout: "" };
  for (const name of ["stderr", "stdout"]) {
    child[name].setEncoding("utf8").on("data", (text) => (printed[name] += text));
  }
  tellIfTestFails([command, ...args], () => ({
    status: child.exitCode ?? child.signalCode ?? "still running",
    ...printed,
  }));
  return { child, printed };
}
