import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { prepareCart } from "../../cli/carts.ts";
import { playOnV8 } from "../../scripts/tune/v8-reference.ts";
import { call, scratchFolder } from "./support.ts";

test("Binaryen's short list of passes leaves no float where it is only part of a constant", async () => {
  const folder = scratchFolder();
  writeFileSync(
    join(folder, "index.ts"),
    `const WIDTH = 128;
     const THIRD = <i32>Math.floor(WIDTH / 3);
     export function step(): i32 { return THIRD + <i32>Math.max(1, 2) + <i32>(WIDTH * 0.25); }
     export function draw(): void {}`,
  );
  const { compiled } = await prepareCart(folder);
  const [line] = playOnV8(compiled.wasm, 4, [{ kind: "instantiate" }, call("step")]);
  expect(parseInt(line)).toBe(42 + 2 + 32);
});
