import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineConfig, type Plugin } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";
import { ONE_BUILD_FLAGS } from "./cli/one-build.mjs";

/** It mocks a package, so it needs a process to itself. */
const APART = ["tests/flash/programmers.test.ts"];

/** The rest share their processes: the compiler takes seconds to load and to warm up. */
const ALL = [
  { name: "apart", include: APART },
  { name: "together", include: ["tests/**/*.test.ts"], exclude: APART, isolate: false },
];

/** `npm run test:quick`: the game in the simulator, with no browser, board or C compiler. */
const QUICK = [
  {
    name: "quick",
    include: ["tests/{game,script,versus}/*.test.ts"],
    exclude: ["**/*on-board.test.ts", "**/growth.test.ts"],
    isolate: false,
  },
];

/** These begin first, or one of them might run on alone at the end. */
const LONGEST = /package\/install|bench\/figures|web\/flash|editing\/|on-board|real-saves/;

class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => Number(!LONGEST.test(moduleId));
    return (await super.sort(files)).sort(
      (a, b) => a.project.name.localeCompare(b.project.name) || rank(a) - rank(b),
    );
  }
}

/**
 * Vitest calls a getter at each use of an imported name, which more than doubles the time of a loop
 * over pixels. This reads each name once. That is safe, as no module has a circle or an `export let`.
 */
const importOnce: Plugin = {
  name: "import-once",
  enforce: "post",
  transform(source, file) {
    if (file.endsWith(".test.ts")) return;
    // What follows a backtick may be the source of a cart.
    const [head] = source.split("`", 1);
    const code = head.replace(
      /^import (\{[^}]*\}) from ("[^"]+");/gm,
      (_, names, from, at) =>
        `import * as $${at} from ${from}; const ${names.replaceAll(" as ", ": ")} = $${at};`,
    );
    return { code: code + source.slice(head.length), map: null };
  },
};

export default defineConfig(({ mode }) => ({
  plugins: [importOnce],
  // A host that imports a file of a cart gets the contract for the library, as in tsconfig.json.
  resolve: {
    alias: { "rdc-tetris/console": `${import.meta.dirname}/assembly/console/contract.ts` },
  },
  test: {
    // The limits only catch a hang: speed is the benchmark's business.
    testTimeout: mode === "full" ? 1_800_000 : 300_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 100_000 } },
    maxWorkers: 2,
    // With every core busy, V8's helper threads only get in the way. In a large young heap, a cart's
    // syntax trees die before they are copied.
    execArgv: [
      ...ONE_BUILD_FLAGS,
      "--min-semi-space-size=128",
      "--max-semi-space-size=128",
      "--initial-old-space-size=700",
    ],
    sequence: { sequencer: LongestFirst },
    env: {
      // `npm run test:full`: every case of each sweep, where `npm test` takes a sample.
      ...(mode === "full" && { FULL: "1" }),
      // No test may read or change what the user's own flashes have remembered.
      RDC_TETRIS_SETTINGS: join(tmpdir(), `rdc-tetris-test-settings-${process.pid}`),
    },
    globalSetup: ["tests/support/whole-run.ts"],
    setupFiles: ["tests/support/each-file.ts"],
    restoreMocks: true,
    unstubGlobals: true,
    unstubEnvs: true,
    testNamePattern: mode === "quick" ? /^(?!.*(rdc-controller|on the board$))/ : undefined,
    projects: (mode === "quick" ? QUICK : ALL).map((test) => ({ extends: true, test })),
  },
}));
