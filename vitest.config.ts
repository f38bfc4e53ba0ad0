import { defineConfig } from "vitest/config";

/** `npm run test:quick`: the game in the simulator, with no browser, board or compiler. */
const QUICK = {
  include: ["tests/{game,script,versus,prebuilt}/*.test.ts"],
  exclude: ["**/*on-board.test.ts", "**/growth.test.ts"],
  testNamePattern: /^(?!.*rdc-controller)/,
};

export default defineConfig(({ mode }) => ({
  test: {
    include: ["tests/**/*.test.ts"],
    // The limits only catch a hang: speed is the benchmark's business.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    maxWorkers: 2,
    ...(mode === "quick" && QUICK),
  },
}));
