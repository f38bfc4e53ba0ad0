import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { PREBUILT } from "../../compiler/paths.ts";
import { isCurrent, rebuild } from "../../scripts/prebuilt/part.ts";
import { PARTS } from "../../scripts/prebuilt/parts.ts";

test.each(PARTS)("the prebuilt $name was made from today's sources", (part) => {
  expect(isCurrent(part, PREBUILT), "prebuilt/ is stale: npm run console").toBe(true);
});

test("a changed source, an altered output and a missing one are each noticed", () => {
  const folder = mkdtempSync(join(tmpdir(), "prebuilt-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const output = join(folder, "demo.bin");
  let source = "one";
  const build = () => writeFileSync(output, source);
  const part = { name: "demo", outputs: [output], inputs: () => [source], build };

  const spoilers = [() => (source = "two"), () => writeFileSync(output, "?"), () => rmSync(output)];
  for (const spoil of spoilers) {
    rebuild(part, folder);
    expect(isCurrent(part, folder)).toBe(true);
    spoil();
    expect(isCurrent(part, folder)).toBe(false);
  }
});
