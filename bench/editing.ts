// From an edit of the game to its images, in a copy of the checkout with nothing built.
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { run } from "../scripts/c-tools/run-program.ts";
import { ROOT } from "../compiler/paths.ts";
import type { Row, Table } from "./table.ts";

const GOAL_SECONDS = 5;
const RUNS = 3;
const MODES = "assembly/tetris/declared/modes.ts";
const [GRAVITY, QUICKER] = ["[700]", "[650]"];
/** The command line alone, as a package has it. */
const BUNDLE_CLI = `import { bundleCommand } from "./scripts/bundle-command.mjs";
  await bundleCommand("cli/index.ts", "build/cli.js");`;

/** Of the command and all that it starts. The shell's `times` ends with its children's two. */
function cpuSecondsOf(command: string, cwd: string): number {
  const times = [...run("sh", ["-c", `${command} && times`], { cwd }).matchAll(/(\d+)m([\d.]+)s/g)];
  return times.slice(-2).reduce((sum, [, minutes, seconds]) => sum + 60 * +minutes + +seconds, 0);
}

export function editingTable(): Table {
  const copy = mkdtempSync(join(tmpdir(), "rdc-edit-"));
  try {
    for (const file of run("git", ["ls-files", "-z"], { cwd: ROOT }).split("\0").filter(Boolean)) {
      // A newer lock file would have the packages installed again.
      cpSync(join(ROOT, file), join(copy, file), { preserveTimestamps: true });
    }
    symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"));
    const source = readFileSync(join(copy, MODES), "utf8");
    if (!source.includes(GRAVITY)) throw new Error(`${MODES} has no gravity of ${GRAVITY}.`);
    writeFileSync(join(copy, MODES), source.replace(GRAVITY, QUICKER));
    const row = (label: string, command: string, prepare: () => void): Row => {
      const times = Array.from({ length: RUNS }, () => {
        rmSync(join(copy, "build"), { recursive: true, force: true });
        prepare();
        return cpuSecondsOf(command, copy);
      });
      return { label, values: [Math.min(...times)], decimals: 1, goal: GOAL_SECONDS };
    };
    const bundleCli = (): void =>
      void run(process.execPath, ["--input-type=module", "--eval", BUNDLE_CLI], { cwd: copy });
    return {
      name: "editing",
      heading: "After an edit of Classic's gravity",
      columns: ["CPU, s"],
      rows: [
        row("`npm run firmware`, every board", "npm run firmware", () => {}),
        row("`rdc-tetris image`, one board", "node build/cli.js image --out x.bin", bundleCli),
      ],
    };
  } finally {
    rmSync(copy, { recursive: true });
  }
}
