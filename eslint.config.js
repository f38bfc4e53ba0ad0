import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
import typescript from "typescript-eslint";

const CONSOLE = ["assembly/console/", "sim/console/", "compiler/"];

/** What each place may import besides its own files. The first that fits a file counts. */
const PLACES = {
  "assembly/console/": [],
  "assembly/tetris/": [],
  "assembly/launcher/": ["assembly/console/"],
  "examples/": ["assembly/console/"],
  "boards/": [],
  "compiler/": ["assembly/console/", "boards/", "asconfig.json"],
  "probe/": ["boards/", "compiler/"],
  "sim/console/": CONSOLE,
  "sim/board/": [...CONSOLE, "boards/"],
  "sim/web/": [...CONSOLE, "boards/", "probe/"],
  "sim/": [...CONSOLE, "assembly/tetris/contract.ts", "assembly/tetris/declared/", "boards/"],
  "cli/": [...CONSOLE, "sim/", "boards/", "probe/", "package.json"],
};

function onlyImports([place, others]) {
  const allowed = [...new Set([place, ...others])];
  const message = `${place} may import only ${allowed.join(", ")}`;
  const zone = { target: place, from: ".", except: [...allowed, "node_modules"], message };
  return {
    files: [`${place}**/*.ts`],
    ignores: ["**/*.spec.ts"],
    rules: { "import-x/no-restricted-paths": ["error", { zones: [zone] }] },
  };
}

export default defineConfig(
  { ignores: ["build/"] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ["{assembly,bench,boards,cli,compiler,examples,probe,scripts,sim}/**/*.ts"],
    ignores: ["**/*.spec.ts"],
    plugins: { "import-x": importX },
    settings: {
      "import-x/extensions": [".ts"],
      "import-x/resolver-next": [createNodeResolver({ extensions: [".ts"] })],
    },
    rules: {
      "import-x/no-cycle": ["error", { ignoreExternal: true, includeTypes: true }],
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  // These carts stay as people wrote them.
  { files: ["tests/carts/cases/**"], rules: { "@typescript-eslint/no-unused-vars": "off" } },
  Object.entries(PLACES).reverse().map(onlyImports),
);
