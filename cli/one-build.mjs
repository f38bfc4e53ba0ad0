// It is JavaScript because the npm scripts run it before anything is bundled.
import { spawn } from "node:child_process";
import console from "node:console";
import { once } from "node:events";
import { constants } from "node:os";
import process from "node:process";

export const ONE_BUILD_FLAGS = [
  // A build is over before V8's optimisers would pay, but for the very hottest JavaScript.
  "--no-wasm-dynamic-tiering",
  "--no-wasm-tier-up",
  process.version.startsWith("v20.")
    ? "--interrupt-budget=1500000"
    : "--invocation-count-for-turbofan=100000",
  // Binaryen is 13 MB. V8 would read its JavaScript twice, and check all of its Wasm.
  "--no-lazy",
  "--wasm-lazy-validation",
  "--single-threaded-gc",
];

/** Node's exit status for a flag that it does not know. A later V8 may drop one. */
const BAD_OPTION = 9;
const ENDINGS = ["SIGINT", "SIGTERM", "SIGHUP"];

/** V8 takes flags safely only as it starts, so this runs the same command anew, and ends with it. */
export async function restartForOneBuild() {
  if (process.execArgv.includes(ONE_BUILD_FLAGS[0])) return;
  const args = [...ONE_BUILD_FLAGS, ...process.execArgv, ...process.argv.slice(1)];
  const child = spawn(process.execPath, args, { stdio: "inherit" });
  // This process must not leave before the other has tidied up. On Windows Ctrl-C reaches both, and
  // `kill` would allow no tidying.
  /** @param {NodeJS.Signals} name */
  const passOn = (name) => process.platform === "win32" || child.kill(name);
  for (const name of ENDINGS) process.on(name, passOn);
  const [status, signal] = await once(child, "exit");
  for (const name of ENDINGS) process.off(name, passOn);
  if (status === BAD_OPTION) return;
  if (!signal) process.exit(status);
  if (ENDINGS.includes(signal)) process.exit(128 + Reflect.get(constants.signals, signal));
  // A process that crashes, or that the system ends for lack of memory, prints nothing itself.
  console.error(`Node stopped before it was done (${signal}). Try again.`);
  process.exit(1);
}
