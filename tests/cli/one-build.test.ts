import { join } from "node:path";
import { expect, test } from "vitest";
import { BUILD } from "../../compiler/paths.ts";
import { folder, write } from "../carts/support.ts";
import { attempt } from "../support/command.ts";

test("image says so when the Node that builds it dies without a word", () => {
  const dies = write(
    "dies.cjs",
    'if (process.execArgv.includes("--no-turbofan")) process.kill(process.pid, "SIGKILL");',
  );
  const args = ["--require", dies, join(BUILD, "cli.js"), "image", "--out", "game.hex"];
  expect(attempt(process.execPath, args, { cwd: folder })).toMatchObject({
    status: 1,
    stderr: "Node stopped before it was done (SIGKILL). Try again.\n",
  });
});
