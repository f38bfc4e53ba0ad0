// The *.test.txt scripts that come with Tetris and with each cart that `new` makes.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { BOARDS, DEFAULT_BOARD } from "../../boards/index.ts";
import { newCart, TEMPLATES } from "../../cli/new.ts";
import { playFile } from "../../cli/run/play-file.ts";
import { Subject } from "../../cli/run/subject.ts";
import { testsIn } from "../../cli/test/index.ts";
import { TETRIS_SOURCE } from "../../sim/tetris/files.ts";
import { folder } from "../carts/support.ts";
import { IS_FULL } from "../support/sweep.ts";

async function expectToPass(files: string[], subject: Subject, on: string, board = DEFAULT_BOARD) {
  expect(files.length).toBeGreaterThan(0);
  for (const file of files) {
    const played = await playFile(file, readFileSync(file), subject, { on, board });
    expect([played.stopped, played.failures, played.script.notes], file).toEqual([
      undefined,
      [],
      [],
    ]);
    expect(played.script.expectations.length).toBeGreaterThan(2);
  }
}

test.each(Object.keys(TEMPLATES))("a new copy of %s passes its tests", async (from) => {
  const dir = join(folder, from);
  await newCart(dir, from);
  const subject = await Subject.of(dir);
  await expectToPass(testsIn(dir), subject, "sim");
  if (from !== "tetris" || IS_FULL) await expectToPass(testsIn(dir), subject, "board");
});

test("Tetris has a script for each of its six jobs, and passes them on either host", async () => {
  const files = testsIn(TETRIS_SOURCE);
  const jobs = ["draw-cell", "draw-hud", "drop", "move", "rotate", "update-game"];
  expect(files.map((file) => basename(file, ".test.txt"))).toEqual(jobs);
  const subject = await Subject.of();
  for (const on of ["sim", "board"]) await expectToPass(files, subject, on);
  const enlarging = BOARDS.find(({ panel }) => panel.scale === 2);
  await expectToPass(files.slice(0, 1), subject, "board", enlarging);
});
