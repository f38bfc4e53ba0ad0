// `image` and `flash` start Node again, with V8's flags for one build.
import { once } from "node:events";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ONE_BUILD_FLAGS } from "../../cli/one-build.mjs";
import { BUILD } from "../../compiler/paths.ts";
import { folder, write } from "../carts/support.ts";
import { attempt, start } from "../support/command.ts";

/** Node's arguments for `image --help`, where the second Node first runs `code`. */
function withSecondNode(code) {
  const first = write(
    "first.cjs",
    `if (process.execArgv.includes("${ONE_BUILD_FLAGS[0]}")) ${code}`,
  );
  return ["--require", first, join(BUILD, "cli.js"), "image", "--help"];
}

test("image says so when the Node that builds it dies without a word", () => {
  const args = withSecondNode('process.kill(process.pid, "SIGKILL");');
  expect(attempt(process.execPath, args, { cwd: folder })).toMatchObject({
    status: 1,
    stderr: "Node stopped before it was done (SIGKILL). Try again.\n",
  });
});

test("this Node knows every flag", () => {
  expect(attempt(process.execPath, [...ONE_BUILD_FLAGS, "-p", "1 + 1"]).stdout).toBe("2\n");
});

test("a Node that lacks one of the flags does the work without them", () => {
  const { status } = attempt(process.execPath, ["--no-such-flag"]);
  const done = attempt(process.execPath, withSecondNode(`process.exit(${status});`));
  expect(done.status).toBe(0);
  expect(done.stdout).toContain("Usage: rdc-tetris image");
});

test.each([
  ["SIGINT", 130],
  ["SIGTERM", 143],
  ["SIGHUP", 129],
])("%s to the command ends the Node that builds", async (signal, status) => {
  const waits = `{ require("fs").writeSync(1, process.pid + "\\n"); for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0); }`;
  const { child, printed } = start(process.execPath, withSecondNode(waits));
  await expect.poll(() => printed.stdout).toContain("\n");
  child.kill(signal);
  expect((await once(child, "exit"))[0]).toBe(status);
  expect(() => process.kill(Number(printed.stdout), 0)).toThrow("ESRCH");
  expect(printed.stderr).toBe("");
});
