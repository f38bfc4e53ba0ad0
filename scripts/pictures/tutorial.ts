// Follows docs/change-tetris.md, for its pictures and for its test.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DEFAULT_BOARD as board } from "../../boards/index.ts";
import { newCart } from "../../cli/new.ts";
import { onBoard, onSimulator } from "../../cli/run/hosts.ts";
import { Subject } from "../../cli/run/subject.ts";
import { ROOT } from "../../compiler/paths.ts";
import type { Picture } from "../../sim/console/picture.ts";
import { readScript } from "../../sim/console/script/read.ts";

export interface TutorialStep {
  /** Its picture's path under docs/. */
  image: string;
  picture: Picture;
  /** What `run --json` prints for its script. */
  result: unknown;
}

/** A comment before each `diff` block names its file. */
function makeEdits(section: string, folder: string): number {
  const edits = [...section.matchAll(/<!-- (\S+) -->\s+```diff\n(.*?)```/gs)];
  for (const [, path, diff] of edits) {
    const [before, after] = [/^\+.*\n/gm, /^-.*\n/gm].map((other) =>
      diff.replace(other, "").replace(/^./gm, ""),
    );
    const parts = readFileSync(join(folder, path), "utf8").split(before);
    if (parts.length !== 2) throw new Error(`${path} must have this once:\n${before}`);
    writeFileSync(join(folder, path), parts.join(after));
  }
  return edits.length;
}

/** Makes the copy in `folder`, and plays each step's script, the last one on the virtual board. */
export async function followTutorial(folder: string): Promise<TutorialStep[]> {
  const text = readFileSync(join(ROOT, "docs/change-tetris.md"), "utf8");
  const sections = text.split(/^## /m).filter((section) => /^\d/.test(section));
  await newCart(folder, "tetris");
  let subject = await Subject.of(folder);
  const steps: TutorialStep[] = [];
  for (const section of sections) {
    if (makeEdits(section, folder)) subject = await Subject.of(folder);
    const { dialect } = subject;
    const [, lines = "at 2500 end"] = /```text\n(.*?)```/s.exec(section) ?? [];
    const script = readScript(Buffer.from(lines), dialect);
    const { cart } = dialect;
    const { picture, stopped } =
      section === sections.at(-1)
        ? onBoard(cart, script, { board, image: subject.imageFor(cart, board) }, {})
        : onSimulator(cart, script);
    if (stopped) throw stopped;
    const [image] = /images\/[\w-]+\.png/.exec(section)!;
    steps.push({ image, picture: structuredClone(picture), result: dialect.outcomeOf(cart).json });
  }
  return steps;
}
