import { expect, it } from "vitest";
import { cliInProcess, write } from "../carts/support.ts";
import { copyWith } from "./support.ts";

it("run says what takes the flash, and the modes that it names do fit", async () => {
  const lines = Array.from(
    { length: 250 },
    (_, at) => `if (game.lines == ${at + 1000}) game.score ^= ${at};`,
  );
  const copy = copyWith([
    "parts/hooks.ts",
    "export function onSwap(): void {",
    `$&${lines.join("\n")}`,
  ]);
  write("script.txt", "at 5 end");
  const run = (...more: string[]) => cliInProcess("run", "script.txt", "--cart", copy, ...more);

  const { stderr } = await run();
  expect(stderr).toMatch(/not on the board.\ncart.json: The cart needs too much flash/);
  expect(stderr).toMatch(/\d {2}parts\/hooks.ts\n.*\d {2}Link, for link\n/s);
  const [, modes] = /--modes (\S+)/.exec(stderr)!;
  expect(await run("--modes", modes)).toMatchObject({ status: 0, stderr: "" });
});
