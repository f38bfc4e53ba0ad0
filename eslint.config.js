import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";
import { importRule } from "./scripts/check/import-rule.mjs";

const CONSOLE = ["assembly/console/", "sim/console/", "compiler/"];

/** What each place may import besides its own files. The first that fits a file counts. */
const PLACES = {
  "assembly/console/": [],
  "assembly/tetris/": ["assembly/console/"],
  "assembly/": [],
  "examples/": ["assembly/console/"],
  "boards/": [],
  "compiler/": [...CONSOLE, "boards/", "cli/replace-file.ts", "asconfig.json"],
  "probe/": ["boards/", "compiler/"],
  "sim/console/": CONSOLE,
  "sim/board/": [...CONSOLE, "boards/"],
  "sim/web/": [...CONSOLE, "boards/", "probe/"],
  "sim/": [...CONSOLE, "assembly/tetris/contract.ts", "boards/"],
};

export default defineConfig(
  { ignores: ["build/"] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ["{assembly,bench,boards,cli,compiler,examples,probe,scripts,sim}/**/*.ts"],
    ignores: ["**/*.spec.ts"],
    plugins: { project: { rules: { imports: importRule } } },
    rules: {
      "project/imports": ["error", PLACES],
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
);
