import { expect, test } from "vitest";
import lock from "../../package-lock.json" with { type: "json" };

// as-pect's own glob-promise brings npm 6, hence the override in package.json. Our scripts would
// find that npm first, and it cannot reinstall the packages after the lock file has changed.
test("no dependency puts an npm of its own on the scripts' PATH", () => {
  const commands = Object.values(lock.packages).flatMap((entry) => Object.keys(entry.bin ?? {}));
  expect(commands).toContain("vitest");
  expect(commands).not.toContain("npm");
});
