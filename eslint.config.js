import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";
import { importRule } from "./tools/check/import-rule.mjs";

const CONSOLE = ["assembly/console/", "sim/console/"];
const TETRIS_NUMBERS = ["assembly/contract.ts", "assembly/tetris/contract.ts"];

/** What each place may import besides its own files. The first that fits a file counts. */
const PLACES = {
  "assembly/console/": [],
  "assembly/tetris/": ["assembly/console/"],
  "assembly/": [],
  "examples/": ["assembly/console/"],
  "boards/": [],
  "probe/": ["boards/", "sim/console/user-error.ts"],
  "sim/console/": ["assembly/console/"],
  "sim/board/": [...CONSOLE, "boards/"],
  "sim/web/": [...CONSOLE, "boards/", "probe/"],
  "sim/": [...CONSOLE, ...TETRIS_NUMBERS, "boards/"],
  "tools/port/": [...CONSOLE, "tools/contract.ts", "tools/exec.ts", "tools/paths.ts"],
};

export default defineConfig(
  { ignores: ["build/"] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ["{assembly,boards,examples,probe,sim,tools}/**/*.ts"],
    ignores: ["**/*.spec.ts"],
    plugins: { project: { rules: { imports: importRule } } },
    rules: {
      "project/imports": ["error", PLACES],
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
);
