import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { ESLint } from "eslint";
import { expect, test } from "vitest";
import { run } from "../../scripts/c-tools/run-program.ts";
import { ROOT } from "../../compiler/paths.ts";

const linter = new ESLint({ cwd: ROOT });

async function complaints(filePath, code) {
  const [{ messages }] = await linter.lintText(code, { filePath });
  return messages.filter(({ ruleId }) => ruleId?.startsWith("import-x/")).map((m) => m.message);
}

test.each([
  ["assembly/console/new.ts", "../tetris/settings"],
  ["examples/snake/new.ts", "../../assembly/tetris/settings"],
  ["boards/new.ts", "../compiler/user-error.ts"],
  ["probe/new.ts", "../sim/web/app.ts"],
  ["sim/console/new.ts", "../tetris/tetris-host.ts"],
  ["sim/board/new.ts", "../../cli/options.ts"],
  ["sim/web/new.ts", "../tetris/result.ts"],
  ["sim/tetris/new.ts", "../../cli/options.ts"],
  ["compiler/new.ts", "../sim/console/host.ts"],
  ["compiler/new.ts", "../cli/options.ts"],
  ["cli/new.ts", "../bench/table.ts"],
  ["compiler/pack/new.ts", "../../sim/tetris/tetris-host.ts"],
])("the linter keeps %s from importing %s", async (file, target) => {
  expect(await complaints(file, `import "${target}";`)).toEqual([
    expect.stringContaining("may import only"),
  ]);
  expect(
    await complaints("scripts/new.ts", `import "../${posix.join(file, "..", target)}";`),
  ).toEqual([]);
});

test.each([
  ["compiler/user-error.ts", "./index.ts"],
  ["assembly/console/hal.ts", "./index"],
])("the linter finds a circle through %s", async (file, target) => {
  expect(await complaints(file, `import { any } from "${target}";`)).toEqual([
    expect.stringContaining("cycle"),
  ]);
});

test("the linter finds a circle that only types close", async () => {
  const code = 'import type { CompileOptions } from "./index.ts";';
  expect(await complaints("compiler/user-error.ts", code)).toEqual([
    expect.stringContaining("cycle"),
  ]);
});

test("the console never speaks of Tetris, but in the product's name", () => {
  const folders = ["firmware", "boards", "probe", "compiler", "assembly/console"];
  const listing = ["ls-files", "-z", ...folders, "sim/board", "sim/console"];
  const files = run("git", listing, { cwd: ROOT }).split("\0").filter(Boolean);
  expect(files.length).toBeGreaterThan(100);
  const knowing = files.filter((file) =>
    /(?<!rdc-)tetris|tetromino|marathon/i.test(readFileSync(join(ROOT, file), "utf8")),
  );
  expect(knowing).toEqual([]);
});
