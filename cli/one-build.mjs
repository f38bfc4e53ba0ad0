import { spawnSync } from "node:child_process";
import { constants } from "node:os";
import { UserError } from "../compiler/user-error.ts";

/**
 * A build is over before V8's optimising would pay, and that would double its CPU time.
 * The scripts in package.json that build have the same flags.
 */
export const ONE_BUILD_FLAGS = [
  "--no-turbofan",
  "--no-wasm-dynamic-tiering",
  "--no-wasm-tier-up",
  "--single-threaded-gc",
];

/** V8 takes flags safely only as it starts, so this runs the same command anew, and ends with it. */
export function restartForOneBuild(): void {
  if (process.execArgv.includes(ONE_BUILD_FLAGS[0])) return;
  const args = [...ONE_BUILD_FLAGS, ...process.execArgv, ...process.argv.slice(1)];
  // Ctrl-C reaches both processes, and this one must not leave before the other has tidied up.
  process.on("SIGINT", () => undefined);
  const { status, signal, error } = spawnSync(process.execPath, args, { stdio: "inherit" });
  if (signal === "SIGINT") process.exit(128 + constants.signals.SIGINT);
  // A process that crashes, or that the system ends for lack of memory, prints nothing itself.
  if (status === null) {
    throw new UserError(`Node stopped before it was done (${signal ?? error}). Try again.`);
  }
  process.exit(status);
}
