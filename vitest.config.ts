import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";

/** Each of these has a temporary folder or a mocked package to itself. */
const APART = [
  "tests/{carts,cli,editing,flash,package}/*.test.ts",
  "tests/virtual-board/any-cart.test.ts",
  "tests/web/debugging.test.ts",
];

/** The rest share their processes, which saves loading the browser's driver and the compiler anew. */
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

export default defineConfig(({ mode }) => ({
  // A host that imports a file of a cart gets the contract for the library, as in tsconfig.json.
  resolve: {
    alias: { "rdc-tetris/console": `${import.meta.dirname}/assembly/console/contract.ts` },
  },
  test: {
    // The limits only catch a hang: speed is the benchmark's business.
    testTimeout: mode === "full" ? 1_800_000 : 300_000,
    hookTimeout: 300_000,
    // One more than two cores, as a worker often waits for its browser or for npm.
    maxWorkers: 3,
    env: {
      // `npm run test:full`: every case of each sweep, where `npm test` takes a sample.
      ...(mode === "full" && { FULL: "1" }),
      // No test may read or change what the user's own flashes have remembered.
      RDC_TETRIS_SETTINGS: join(tmpdir(), `rdc-tetris-test-settings-${process.pid}`),
    },
    restoreMocks: true,
    unstubGlobals: true,
    testNamePattern: mode === "quick" ? /^(?!.*rdc-controller)/ : undefined,
    projects: (mode === "quick" ? QUICK : ALL).map((test) => ({ extends: true, test })),
  },
}));
