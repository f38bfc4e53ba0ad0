import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { expect, it } from "vitest";
import { ROOT } from "../../compiler/paths.ts";
import { followTutorial } from "../../scripts/pictures/tutorial.ts";
import { enlarge } from "../../sim/console/picture.ts";
import { HUD, readText } from "../support/pixels.ts";
import { SCRATCH } from "../support/scratch.ts";

it("each step of the tutorial does what it says, and looks like its picture", async () => {
  const steps = await followTutorial(join(SCRATCH, "mine"));
  const [copy, named, scored, withPiece, withMode, flashed] = steps;
  expect(readText(copy.picture, HUD)).toEqual(["TETRIS 0"]);
  expect(readText(named.picture, HUD)).toEqual(["Ada s game 0"]);
  expect(scored.result).toMatchObject({ score: 50_000, lines: 4 });
  expect(readText(scored.picture, HUD).join()).toContain("50000");
  expect(withPiece.result.board.slice(-2)).toEqual(["...U.U....", "...UUU...."]);
  expect(withMode.result).toMatchObject({ mode: "flood", pieces: 3 });
  expect(withMode.result.board.at(-1)).toMatch(/^X*\.X*$/);
  expect(readText(flashed.picture)).toContain("Mode Flood");

  for (const { image, picture } of steps) {
    const { data } = PNG.sync.read(readFileSync(join(ROOT, "docs", image)));
    expect(
      data.equals(Buffer.from(enlarge(picture, 2).rgba)),
      `run "npm run pictures" for ${image}`,
    ).toBe(true);
  }
});
